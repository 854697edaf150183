//! Commitments, cuts and reveals, and `cardroom verify` on what real sessions write.

mod commitments;
mod files;
mod holdem;
mod honest;
mod party;
mod tampering;
mod vector;
