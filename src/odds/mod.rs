//! Exact values of moves.
