//! No signature panics, and one from which a key is recovered holds under it.
#![no_main]

use polyradix::text::decode_base64;
use polyradix::{Algorithm, Curve, Encoding, PublicKey, Scheme};

libfuzzer_sys::fuzz_target!(|signature: &[u8]| {
    let _ = str::from_utf8(signature).map(|text| (text.parse::<Algorithm>(), decode_base64(text)));
    let (curve, scheme) = (Curve::named("secp256k1").unwrap(), Scheme::default());
    if let Ok(key) = PublicKey::recover(&curve, b"pay", signature, &scheme) {
        key.verify(b"pay", signature, &scheme.clone().with_encoding(Encoding::Recoverable)).unwrap();
    }
    let key = PublicKey::new(curve.generator().unwrap()).unwrap();
    let _ = key.verify(b"pay", signature, &scheme);
    let _ = key.verify(b"pay", signature, &scheme.with_algorithm(Algorithm::Bip340));
});
