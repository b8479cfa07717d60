//! The functions of provider-keymgmt(7). Files are the default provider's work, to and from which a key crosses as parameters.

use crate::abi::{Callback, Dispatch, Param, Selection, dispatch, listed};
use crate::curves::Family;
use crate::host::{Host, guarded};
use crate::key::Key;
use crate::params::{List, answer, given};
use crate::{KEYEXCH, SIGNATURE, generate};
use std::ffi::{c_char, c_int, c_void};

extern "C" fn new<const FAMILY: u8>(host: &'static Host) -> Option<Box<Key>> {
    guarded(host, || Key::new(host, Family::ALL[usize::from(FAMILY)]).map(Box::new))
}

extern "C" fn free(_: Option<Box<Key>>) {}

extern "C" fn duplicate(key: &Key, selection: Selection) -> Option<Box<Key>> {
    guarded(key.host, || Ok(Box::new(key.only(selection))))
}

unsafe extern "C" fn get_params(key: &Key, params: *mut Param) -> c_int {
    // SAFETY: see the crate's contract, here and below.
    key.host.status(|| unsafe { answer(params, |name| key.value(name)) })
}

unsafe extern "C" fn set_params(key: &mut Key, params: *const Param) -> c_int {
    // SAFETY: as above.
    let mut params = unsafe { given(params) };
    key.host.status(|| {
        params.try_for_each(|param| match param.name {
            // The private key would no longer be its own.
            "encoded-pub-key" => key.set_public(param.octets()?).map(|()| key.secret = None),
            _ => key.set_option(param),
        })
    })
}

extern "C" fn gettable_params<const FAMILY: u8>(_: *mut c_void) -> *const Param {
    match Family::ALL[usize::from(FAMILY)] {
        Family::Ec | Family::Sm2 => listed![
            "bits" INTEGER, "security-bits" INTEGER, "security-category" INTEGER, "max-size" INTEGER, "default-digest" TEXT,
            "encoded-pub-key" OCTETS, "pub" OCTETS, "qx" UNSIGNED, "qy" UNSIGNED, "priv" UNSIGNED, "group" TEXT, "encoding" TEXT,
            "point-format" TEXT, "group-check" TEXT, "include-public" INTEGER, "use-cofactor-flag" INTEGER,
            "decoded-from-explicit" INTEGER, "field-type" TEXT, "field-degree" INTEGER, "m" INTEGER, "p" UNSIGNED, "a" UNSIGNED,
            "b" UNSIGNED, "generator" OCTETS, "order" UNSIGNED, "cofactor" UNSIGNED,
        ],
        Family::X25519 | Family::X448 => listed![
            "bits" INTEGER, "security-bits" INTEGER, "security-category" INTEGER, "max-size" INTEGER, "encoded-pub-key" OCTETS,
            "pub" OCTETS, "priv" OCTETS,
        ],
        Family::Ed25519 | Family::Ed448 => listed![
            "bits" INTEGER, "security-bits" INTEGER, "security-category" INTEGER, "max-size" INTEGER, "mandatory-digest" TEXT,
            "pub" OCTETS, "priv" OCTETS,
        ],
    }
}

extern "C" fn settable_params<const FAMILY: u8>(_: *mut c_void) -> *const Param {
    if !Family::ALL[usize::from(FAMILY)].is_weierstrass() {
        return listed!["encoded-pub-key" OCTETS, "properties" TEXT];
    }
    listed![
        "encoded-pub-key" OCTETS, "encoding" TEXT, "point-format" TEXT, "group-check" TEXT, "include-public" INTEGER,
        "use-cofactor-flag" INTEGER,
    ]
}

extern "C" fn operation_name<const FAMILY: u8>(operation: c_int) -> *const c_char {
    match (Family::ALL[usize::from(FAMILY)], operation) {
        (Family::Ec | Family::Sm2, KEYEXCH) => c"ECDH".as_ptr(),
        (Family::Ec, SIGNATURE) => c"ECDSA".as_ptr(),
        // The operation has the name of the key's type.
        _ => std::ptr::null(),
    }
}

extern "C" fn has(key: Option<&Key>, selection: Selection) -> c_int {
    key.is_some_and(|key| key.has(selection)).into()
}

extern "C" fn validate(key: &Key, selection: Selection, _depth: c_int) -> c_int {
    key.host.status(|| key.validate(selection))
}

extern "C" fn matches(key: &Key, other: &Key, selection: Selection) -> c_int {
    guarded(key.host, || Ok(key.matches(other, selection))).unwrap_or(false).into()
}

unsafe extern "C" fn import(key: &mut Key, selection: Selection, params: *const Param) -> c_int {
    // SAFETY: as above.
    key.host.status(|| key.import(selection, unsafe { given(params) }))
}

unsafe extern "C" fn export(key: &Key, selection: Selection, take: Callback, argument: *mut c_void) -> c_int {
    // SAFETY: as above.
    let pass = || Ok(unsafe { List::new(key.export(selection)?).pass(take, argument) });
    guarded(key.host, pass).unwrap_or(false).into()
}

extern "C" fn crossing_params<const FAMILY: u8>(_: Selection) -> *const Param {
    if !Family::ALL[usize::from(FAMILY)].is_weierstrass() {
        return listed!["pub" OCTETS, "priv" OCTETS];
    }
    listed![
        "group" TEXT, "encoding" TEXT, "point-format" TEXT, "pub" OCTETS, "priv" UNSIGNED, "use-cofactor-flag" INTEGER,
        "include-public" INTEGER, "group-check" TEXT,
    ]
}

pub const fn functions<const FAMILY: u8>() -> &'static [Dispatch] {
    const {
        dispatch![
            1 new::<FAMILY>,
            2 generate::start::<FAMILY>,
            3 generate::set_template,
            4 generate::set_params,
            5 generate::settable_params,
            6 generate::generate,
            7 generate::clean_up,
            10 free,
            11 get_params,
            12 gettable_params::<FAMILY>,
            13 set_params,
            14 settable_params::<FAMILY>,
            20 operation_name::<FAMILY>,
            21 has,
            22 validate,
            23 matches,
            40 import,
            41 crossing_params::<FAMILY>,
            42 export,
            43 crossing_params::<FAMILY>,
            44 duplicate,
        ]
    }
}
