//! The children of BIP-32, from a private key and from a public one.
//!
//! Run it with `cargo run --example bip32`.

use hmac::{Hmac, KeyInit, Mac};
use polyradix::Error;
use polyradix::secp256k1::{PublicKey, SecretKey};
use sha2::Sha512;
use zeroize::Zeroizing;

/// From this index on, a child cannot be derived from the public key.
const HARDENED: u32 = 1 << 31;

struct Extended<K> {
    key: K,
    chain_code: Zeroizing<[u8; 32]>,
}

/// The key that `make` derives from the left half of an HMAC, with the right half as its chain code.
fn extend<K>(
    hmac_key: &[u8],
    parts: &[&[u8]],
    make: impl FnOnce(&[u8]) -> Result<K, Error>,
) -> Result<Extended<K>, Error> {
    let mut hmac = Hmac::<Sha512>::new_from_slice(hmac_key).expect("HMAC takes a key of any length");
    parts.iter().for_each(|part| hmac.update(part));
    let digest = Zeroizing::new(<[u8; 64]>::from(hmac.finalize().into_bytes()));
    let chain_code = Zeroizing::new(*digest.last_chunk().expect("it is half of the digest"));
    Ok(Extended { key: make(&digest[..32])?, chain_code })
}

impl Extended<SecretKey> {
    fn master(seed: &[u8]) -> Result<Self, Error> {
        extend(b"Bitcoin seed", &[seed], SecretKey::decode)
    }

    /// About one index in 2^127 has no child, and a wallet then goes on to the next.
    fn child(&self, index: u32) -> Result<Self, Error> {
        let (number, add) = (index.to_be_bytes(), |tweak: &[u8]| self.key.add_tweak(tweak));
        if index >= HARDENED {
            extend(&*self.chain_code, &[&[0], &*self.key.to_bytes(), &number], add)
        } else {
            extend(&*self.chain_code, &[&self.key.public_key().to_bytes(), &number], add)
        }
    }

    fn public(&self) -> Extended<PublicKey> {
        Extended { key: self.key.public_key(), chain_code: self.chain_code.clone() }
    }
}

impl Extended<PublicKey> {
    fn child(&self, index: u32) -> Result<Self, Error> {
        if index >= HARDENED {
            return Err(Error::Key("a hardened child needs the private key".into()));
        }
        extend(&*self.chain_code, &[&self.key.to_bytes(), &index.to_be_bytes()], |tweak| self.key.add_tweak(tweak))
    }
}

fn main() -> Result<(), Error> {
    // The seed and the path m/0'/1/2'/2/1000000000 are those of the BIP's first test vector.
    let master = Extended::master(&Vec::from_iter(0..16))?;
    let account = master.child(HARDENED)?.child(1)?.child(HARDENED + 2)?;
    let spender = account.child(2)?.child(1_000_000_000)?;
    // Whoever has only the account's public half finds the same key, and cannot spend from it.
    let watcher = account.public().child(2)?.child(1_000_000_000)?;
    assert_eq!(spender.key.public_key(), watcher.key);

    assert_eq!(hex::encode(spender.key.to_bytes()), "471b76e389e528d6de6d816857e012c5455051cad6660850e58372a6c3e6e7c8");
    assert_eq!(hex::encode(&watcher.chain_code), "c783e67b921d2beb8f6b389cc646d7263b4145701dadd2161548a8b078e65e9e");
    let public = hex::encode(watcher.key.to_bytes());
    assert_eq!(public, "022a471424da5e657499d1ff51cb43c47481a03b1e77f951fe64cec9f5a48f7011");
    println!("m/0'/1/2'/2/1000000000 has the public key {public}");
    Ok(())
}

#[test]
fn it_gives_the_first_vector_of_bip_32() {
    main().unwrap();
}
