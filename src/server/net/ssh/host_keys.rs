//! The keys by which clients know this server.

use anyhow::Context;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::{EcdsaKeypair, Ed25519Keypair};
use sha2::{Digest, Sha256};

/// What the database keeps: an Ed25519 key, in OpenSSH's format.
pub fn generate() -> anyhow::Result<String> {
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
    Ok(key.to_openssh(LineEnding::LF)?.to_string())
}

/// The kept key, and one for clients that have only the NIST curves. That is derived from the
/// first, so the two last alike.
pub fn read(kept: &str) -> anyhow::Result<Vec<PrivateKey>> {
    let key = PrivateKey::from_openssh(kept)?;
    let seed = key.key_data().ed25519().context("it is not an Ed25519 key")?.private.to_bytes();
    let secret = Sha256::new_with_prefix("cardroom ECDSA host key").chain_update(seed).finalize();
    let secret = p256::SecretKey::from_slice(&secret)?;
    let nist =
        EcdsaKeypair::NistP256 { public: secret.public_key().into(), private: secret.into() };
    Ok(vec![key, nist.into()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_keys_follow_from_the_kept_one() {
        let (kept, other) = (generate().unwrap(), generate().unwrap());
        assert_eq!(read(&kept).unwrap(), read(&kept).unwrap());
        assert_ne!(read(&kept).unwrap()[1], read(&other).unwrap()[1]);
    }
}
