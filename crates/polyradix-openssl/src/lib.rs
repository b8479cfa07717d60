//! An OpenSSL provider for keys, key exchange and signatures on the curves that both have.
//!
//! It links no `libcrypto`, so one build serves every release from 3.0 on, however the program loaded that.
//!
//! # Safety
//!
//! Every `extern` function here trusts OpenSSL to call it as provider-base(7), provider-keymgmt(7), provider-keyexch(7) and
//! provider-signature(7) say: with objects that this module made, and with buffers of the stated lengths.

mod abi;
mod curves;
mod exchange;
mod generate;
mod host;
mod key;
mod key_params;
mod keymgmt;
mod params;
mod signature;
mod signer;

use abi::{Algorithm, Callback, Dispatch, Param, dispatch, listed};
use curves::Family;
use host::{Host, guarded};
use params::{List, Value};
use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};

const KEYMGMT: c_int = 10;
const KEYEXCH: c_int = 11;
const SIGNATURE: c_int = 12;

/// The names are those of the default provider, since OpenSSL joins the algorithms of two providers by their names.
const EC: &CStr = c"EC:id-ecPublicKey:1.2.840.10045.2.1";
const SM2: &CStr = c"SM2:1.2.156.10197.1.301";
const X25519: &CStr = c"X25519:1.3.101.110";
const X448: &CStr = c"X448:1.3.101.111";
const ED25519: &CStr = c"ED25519:1.3.101.112";
const ED448: &CStr = c"ED448:1.3.101.113";

static KEYS: [Algorithm; 7] = [
    Algorithm::new(EC, keymgmt::functions::<{ Family::Ec as u8 }>()),
    Algorithm::new(SM2, keymgmt::functions::<{ Family::Sm2 as u8 }>()),
    Algorithm::new(X25519, keymgmt::functions::<{ Family::X25519 as u8 }>()),
    Algorithm::new(X448, keymgmt::functions::<{ Family::X448 as u8 }>()),
    Algorithm::new(ED25519, keymgmt::functions::<{ Family::Ed25519 as u8 }>()),
    Algorithm::new(ED448, keymgmt::functions::<{ Family::Ed448 as u8 }>()),
    Algorithm::END,
];

static EXCHANGES: [Algorithm; 4] = [
    Algorithm::new(c"ECDH", exchange::FUNCTIONS),
    Algorithm::new(X25519, exchange::FUNCTIONS),
    Algorithm::new(X448, exchange::FUNCTIONS),
    Algorithm::END,
];

static SIGNATURES: [Algorithm; 5] = [
    Algorithm::new(c"ECDSA", signature::OF_DIGESTS),
    Algorithm::new(SM2, signature::OF_DIGESTS),
    Algorithm::new(ED25519, signature::OF_MESSAGES),
    Algorithm::new(ED448, signature::OF_MESSAGES),
    Algorithm::END,
];

unsafe extern "C" fn query_operation(_: *mut c_void, operation: c_int, no_cache: *mut c_int) -> *const Algorithm {
    // SAFETY: see the crate's contract, here and in every function of every module.
    unsafe { no_cache.write(0) };
    match operation {
        KEYMGMT => KEYS.as_ptr(),
        KEYEXCH => EXCHANGES.as_ptr(),
        SIGNATURE => SIGNATURES.as_ptr(),
        _ => std::ptr::null(),
    }
}

extern "C" fn gettable_params(_: *mut c_void) -> *const Param {
    listed!["name" TEXT_POINTER, "version" TEXT_POINTER, "buildinfo" TEXT_POINTER, "status" INTEGER]
}

unsafe extern "C" fn get_params(host: &Host, params: *mut Param) -> c_int {
    const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");
    let value = |name: &str| match name {
        "name" => Some(Value::Static(c"polyradix")),
        "version" | "buildinfo" => CStr::from_bytes_with_nul(VERSION.as_bytes()).ok().map(Value::Static),
        "status" => Some(Value::Integer(1)),
        _ => None,
    };
    // SAFETY: as above.
    host.status(|| unsafe { params::answer(params, |name| Ok(value(name))) })
}

/// Once our keys are preferred, libssl knows only those groups of their types that are announced here.
unsafe extern "C" fn get_capabilities(
    host: &Host,
    name: *const c_char,
    take: Callback,
    argument: *mut c_void,
) -> c_int {
    // SAFETY: as above.
    let is_wanted = unsafe { CStr::from_ptr(name) }.to_bytes().eq_ignore_ascii_case(b"TLS-GROUP");
    let announce = || {
        let mut groups = curves::tls_groups().filter(|_| is_wanted);
        // SAFETY: as above.
        groups.all(|group| unsafe { List::new(group).pass(take, argument) })
    };
    guarded(host, || Ok(announce())).unwrap_or(false).into()
}

#[repr(C)]
struct Reason(c_ulong, *const c_char);

extern "C" fn get_reason_strings(_: *mut c_void) -> *const Reason {
    const { &[Reason(host::REFUSED as _, c"refused by polyradix".as_ptr()), Reason(0, std::ptr::null())] }.as_ptr()
}

extern "C" fn teardown(_: Box<Host>) {}

const FUNCTIONS: &[Dispatch] = dispatch![
    1024 teardown,
    1025 gettable_params,
    1026 get_params,
    1027 query_operation,
    1029 get_reason_strings,
    1030 get_capabilities,
];

#[unsafe(no_mangle)]
unsafe extern "C" fn OSSL_provider_init(
    handle: *const c_void,
    core: *const Dispatch,
    functions: *mut *const Dispatch,
    context: *mut *mut Host,
) -> c_int {
    // SAFETY: as above.
    unsafe {
        let Some(host) = Host::new(handle, core) else { return 0 };
        functions.write(FUNCTIONS.as_ptr());
        context.write(Box::into_raw(Box::new(host)));
    }
    1
}
