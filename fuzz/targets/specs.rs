//! A SPEC that is read prints as the same method, and its recoding adds up.
#![no_main]

use polyradix::{Method, Scalar};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(method) = text.parse::<Method>() else { return };
    assert_eq!(method.to_string().parse().as_ref(), Ok(&method));
    let k = Scalar::from(618_033);
    if let Ok(recoding) = method.recode_vartime(&k) {
        assert_eq!(recoding.value(), k);
    }
});
