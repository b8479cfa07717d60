//! A taproot output of BIP-341: its key, and a signature that spends it by that key.
//!
//! Run it with `cargo run --example taproot`.

use polyradix::secp256k1::{Parity, SecretKey, XOnlyPublicKey};
use polyradix::{Algorithm, Curve, Scheme};
use sha2::{Digest, Sha256};
use std::error::Error;

/// What commits a key to a tree of scripts. An output without scripts has an empty root.
fn tap_tweak(internal: &XOnlyPublicKey, merkle_root: &[u8]) -> [u8; 32] {
    let tag = Sha256::digest("TapTweak");
    Sha256::new()
        .chain_update(tag)
        .chain_update(tag)
        .chain_update(internal.to_bytes())
        .chain_update(merkle_root)
        .finalize()
        .into()
}

fn main() -> Result<(), Box<dyn Error>> {
    // The numbers are those of input 1 in the BIP's wallet vectors.
    let secret = SecretKey::decode(&hex::decode("1e4da49f6aaf4e5cd175fe08a32bb5cb4863d963921255f33d3bc31e1343907f")?)?;
    let merkle_root = hex::decode("5b75adecf53548f3ec6ad7d78383bf84cc57b55a3127c72b9a2481752dd88b21")?;
    let sighash = hex::decode("325a644af47e8a5a2591cda0ab0723978537318f10e6a63d4eed783b96a71a4d")?;

    // The address needs only the public key. A spend by a script would state the parity in its control block.
    let (internal, _) = secret.public_key().x_only();
    let tweak = tap_tweak(&internal, &merkle_root);
    let (output, parity) = internal.add_tweak(&tweak)?;
    assert_eq!(hex::encode(output.to_bytes()), "147c9c57132f6e7ecddba9800bb0c4449251c92a1e60371ee77557b6620f3ea3");
    assert_eq!(parity, Parity::Odd);

    let tweaked = secret.add_x_only_tweak(&tweak)?;
    assert_eq!(hex::encode(tweaked.to_bytes()), "ea260c3b10e60f6de018455cd0278f2f5b7e454be1999572789e6a9565d26080");

    // Signatures belong to the keys whose curve is chosen at run time.
    let (curve, scheme) = (Curve::named("secp256k1")?, Scheme::default().with_algorithm(Algorithm::Bip340));
    let signature = polyradix::SecretKey::from_bytes(&curve, &*tweaked.to_bytes())?.sign(&sighash, &scheme)?;
    polyradix::PublicKey::from_x(&curve, &output.to_bytes())?.verify(&sighash, &signature, &scheme)?;
    assert_eq!(hex::encode(&signature[..32]), "052aedffc554b41f52b521071793a6b88d6dbca9dba94cf34c83696de0c1ec35");
    assert_eq!(hex::encode(&signature[32..]), "ca9c5ed4ab28059bd606a4f3a657eec0bb96661d42921b5f50a95ad33675b54f");
    println!("the output key {} has the signature {}", hex::encode(output.to_bytes()), hex::encode(signature));
    Ok(())
}

#[test]
fn it_gives_a_wallet_vector_of_bip_341() {
    main().unwrap();
}
