//! A number that is read prints as text that reads the same.
#![no_main]

use polyradix::Scalar;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for k in [text.parse(), Scalar::from_hex(text)].into_iter().flatten() {
        assert_eq!(k.to_string().parse(), Ok(k.clone()));
        assert_eq!(format!("{k:#x}").parse(), Ok(k));
    }
});
