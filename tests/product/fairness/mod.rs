//! Commitments, cuts and reveals, and `cardroom verify` on what real sessions write.

mod commitments;
mod files;
mod honest;
mod party;
mod tampering;
mod vector;
