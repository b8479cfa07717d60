//! The functions of provider-signature(7).

use crate::abi::{Dispatch, Output, Param, bytes, dispatch, listed};
use crate::host::{Host, Outcome, guarded, refuse};
use crate::key::Key;
use crate::params::{answer, given};
use crate::signer::{Input, Signer};
use std::ffi::{CStr, c_char, c_int, c_void};

#[derive(Clone)]
struct Context {
    host: &'static Host,
    signer: Option<Signer>,
}

impl Context {
    /// 1 if `work` gives true, and otherwise 0.
    fn holds(&mut self, work: impl FnOnce(&mut Signer) -> Outcome<bool>) -> c_int {
        let work = || self.signer.as_mut().map_or_else(|| refuse("the operation has no key"), work);
        guarded(self.host, work).unwrap_or(false).into()
    }

    fn status(&mut self, work: impl FnOnce(&mut Signer) -> Outcome) -> c_int {
        self.holds(|signer| work(signer).map(|()| true))
    }

    /// Without a key, it starts again with the last one and its digest.
    unsafe fn start(&mut self, key: Option<&Key>, input: Input, digest: *const c_char, params: *const Param) -> c_int {
        self.host.status(|| {
            // SAFETY: see the crate's contract, here and below.
            let digest = (!digest.is_null()).then(|| unsafe { CStr::from_ptr(digest) }.to_string_lossy());
            let last = self.signer.take();
            let Some(own) = key.or(last.as_ref().map(|last| &last.key)) else {
                return refuse("the operation has no key");
            };
            let kept = last.as_ref().filter(|_| key.is_none()).and_then(Signer::digest_name);
            let signer = self.signer.insert(Signer::new(own.clone(), input, digest.as_deref().or(kept))?);
            // SAFETY: as above.
            unsafe { given(params) }.try_for_each(|param| signer.set(param))
        })
    }
}

extern "C" fn new(host: &'static Host, _properties: *const c_char) -> Box<Context> {
    Box::new(Context { host, signer: None })
}

extern "C" fn free(_: Option<Box<Context>>) {}

extern "C" fn duplicate(context: &Context) -> Option<Box<Context>> {
    guarded(context.host, || Ok(Box::new(context.clone())))
}

unsafe extern "C" fn start_digest(context: &mut Context, key: Option<&Key>, params: *const Param) -> c_int {
    // SAFETY: as above.
    unsafe { context.start(key, Input::Digest, std::ptr::null(), params) }
}

unsafe extern "C" fn start_message(context: &mut Context, key: Option<&Key>, params: *const Param) -> c_int {
    // SAFETY: as above.
    unsafe { context.start(key, Input::Message, std::ptr::null(), params) }
}

unsafe extern "C" fn start_hashing(
    context: &mut Context,
    digest: *const c_char,
    key: Option<&Key>,
    params: *const Param,
) -> c_int {
    // SAFETY: as above.
    unsafe { context.start(key, Input::Message, digest, params) }
}

unsafe extern "C" fn sign(
    context: &mut Context,
    start: *mut u8,
    length: *mut usize,
    room: usize,
    input: *const u8,
    count: usize,
) -> c_int {
    // SAFETY: as above.
    context.status(|signer| unsafe {
        Output { start, length, room }.fill(signer.key.max_size().unwrap_or(0), || signer.sign(bytes(input, count)))
    })
}

unsafe extern "C" fn verify(
    context: &mut Context,
    signature: *const u8,
    length: usize,
    input: *const u8,
    count: usize,
) -> c_int {
    // SAFETY: as above.
    context.holds(|signer| unsafe { signer.verify(bytes(input, count), bytes(signature, length)) })
}

unsafe extern "C" fn update(context: &mut Context, piece: *const u8, length: usize) -> c_int {
    // SAFETY: as above.
    context.status(|signer| signer.update(unsafe { bytes(piece, length) }))
}

unsafe extern "C" fn sign_final(context: &mut Context, start: *mut u8, length: *mut usize, room: usize) -> c_int {
    // SAFETY: as above.
    context.status(|signer| unsafe {
        let most = signer.key.max_size().unwrap_or(0);
        Output { start, length, room }.fill(most, || signer.finish().and_then(|digest| signer.sign(&digest)))
    })
}

unsafe extern "C" fn verify_final(context: &mut Context, signature: *const u8, length: usize) -> c_int {
    // SAFETY: as above.
    context
        .holds(|signer| signer.finish().and_then(|digest| signer.verify(&digest, unsafe { bytes(signature, length) })))
}

unsafe extern "C" fn get_params(context: &mut Context, params: *mut Param) -> c_int {
    // SAFETY: as above.
    context.status(|signer| unsafe { answer(params, |name| Ok(signer.value(name))) })
}

unsafe extern "C" fn set_params(context: &mut Context, params: *const Param) -> c_int {
    // SAFETY: as above.
    context.status(|signer| unsafe { given(params) }.try_for_each(|param| signer.set(param)))
}

extern "C" fn gettable_params(_: *mut c_void, _: *mut c_void) -> *const Param {
    listed!["algorithm-id" OCTETS, "digest" TEXT, "digest-size" UNSIGNED, "nonce-type" UNSIGNED]
}

extern "C" fn settable_of_digests(_: *mut c_void, _: *mut c_void) -> *const Param {
    listed!["digest" TEXT, "digest-size" UNSIGNED, "properties" TEXT, "nonce-type" UNSIGNED, "distid" OCTETS]
}

extern "C" fn settable_of_messages(_: *mut c_void, _: *mut c_void) -> *const Param {
    listed!["instance" TEXT, "context-string" OCTETS]
}

/// ECDSA and SM2.
pub const OF_DIGESTS: &[Dispatch] = dispatch![
    1 new,
    2 start_digest,
    3 sign,
    4 start_digest,
    5 verify,
    8 start_hashing,
    9 update,
    10 sign_final,
    12 start_hashing,
    13 update,
    14 verify_final,
    16 free,
    17 duplicate,
    18 get_params,
    19 gettable_params,
    20 set_params,
    21 settable_of_digests,
];

/// EdDSA, which takes a message in one piece.
pub const OF_MESSAGES: &[Dispatch] = dispatch![
    1 new,
    2 start_digest,
    3 sign,
    4 start_digest,
    5 verify,
    8 start_hashing,
    11 sign,
    12 start_hashing,
    15 verify,
    16 free,
    17 duplicate,
    18 get_params,
    19 gettable_params,
    20 set_params,
    21 settable_of_messages,
    27 start_message,
    30 start_message,
];
