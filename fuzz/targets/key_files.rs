//! A key that is read is written as one that reads the same.
#![no_main]

use polyradix::{Curve, PublicKey, SecretKey};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = Curve::decode(file);
    for key in [PublicKey::decode_on_any_curve(file), SecretKey::decode(file).map(|key| key.public_key())]
        .into_iter()
        .flatten()
    {
        assert_eq!(PublicKey::decode_on_any_curve(key.to_pem().unwrap().as_bytes()), Ok(key));
    }
});
