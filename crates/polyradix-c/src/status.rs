//! Codes and messages, and the boundary that no panic crosses.

use crate::buffers::Growing;
use polyradix::Error;
use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// What a function returns. Only POLYRADIX_OK means success, and later releases may add other codes.
pub type polyradix_status = c_int;

/// Success; from a verification, that every signature is valid.
pub const POLYRADIX_OK: polyradix_status = 0;
/// A well-formed signature that does not verify.
pub const POLYRADIX_INVALID_SIGNATURE: polyradix_status = -1;
/// A null pointer.
pub const POLYRADIX_NULL_POINTER: polyradix_status = -2;
/// An output buffer that is too short.
pub const POLYRADIX_SHORT_BUFFER: polyradix_status = -3;
/// A length, a flag or a name that cannot be right, or input beyond a limit.
pub const POLYRADIX_BAD_ARGUMENT: polyradix_status = -4;
/// An unknown curve, bad parameters, or a curve that lacks what the call needs.
pub const POLYRADIX_BAD_CURVE: polyradix_status = -5;
/// Bytes that are not a point of the curve.
pub const POLYRADIX_BAD_POINT: polyradix_status = -6;
/// A key or a key file that is malformed, invalid, or of the wrong kind.
pub const POLYRADIX_BAD_KEY: polyradix_status = -7;
/// A malformed signature, or a scheme that does not fit its key.
pub const POLYRADIX_BAD_SIGNATURE: polyradix_status = -8;
/// Keys, elements or residues of two curves in one call.
pub const POLYRADIX_CURVE_MISMATCH: polyradix_status = -9;
/// The system or your callback gave no randomness, a stream failed, or there is no memory for a batch's results.
pub const POLYRADIX_SYSTEM_FAILURE: polyradix_status = -10;
/// A fault in this library.
pub const POLYRADIX_INTERNAL_ERROR: polyradix_status = -11;

/// What each code means, from 0 down.
static MEANINGS: [&CStr; 12] = [
    c"success",
    c"the signature does not verify",
    c"a pointer is null",
    c"an output buffer is too short",
    c"an argument is wrong or beyond a limit",
    c"the curve is unknown, wrong or unsuitable",
    c"the bytes are not a point of the curve",
    c"the key is malformed, invalid or of the wrong kind",
    c"the signature is malformed, or its scheme does not fit the key",
    c"the arguments are on different curves",
    c"the system gave no randomness, no memory or no message",
    c"a fault in polyradix",
];

pub(crate) struct Failure(pub polyradix_status, pub String);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

pub(crate) fn fail<T>(status: polyradix_status, message: impl Into<String>) -> Outcome<T> {
    Err(Failure(status, message.into()))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Invalid(_) => POLYRADIX_INVALID_SIGNATURE,
            Error::Curve(_) => POLYRADIX_BAD_CURVE,
            Error::Point(_) => POLYRADIX_BAD_POINT,
            Error::Key(_) => POLYRADIX_BAD_KEY,
            Error::Signature(_) => POLYRADIX_BAD_SIGNATURE,
            Error::CurveMismatch => POLYRADIX_CURVE_MISMATCH,
            Error::Random(_) | Error::Read(_) => POLYRADIX_SYSTEM_FAILURE,
            _ => POLYRADIX_BAD_ARGUMENT,
        };
        Self(status, error.to_string())
    }
}

thread_local!(static LAST: RefCell<String> = const { RefCell::new(String::new()) });

fn caught(work: impl FnOnce() -> Outcome) -> Outcome {
    // The library has a copy of Rust's runtime to itself, so this silences nobody else's panics.
    static QUIET: Once = Once::new();
    QUIET.call_once(|| panic::set_hook(Box::new(|_| {})));
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        fail(POLYRADIX_INTERNAL_ERROR, format!("a fault in polyradix: {}", cause.unwrap_or("it gave no cause")))
    })
}

/// The code of `work`, whose message is kept.
pub(crate) fn guarded(work: impl FnOnce() -> Outcome) -> polyradix_status {
    let Err(Failure(status, message)) = caught(work) else { return POLYRADIX_OK };
    // A thread that is ending has no place for it.
    let _ = LAST.try_with(|last| last.replace(message));
    status
}

/// What a code means, as a static string. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn polyradix_status_text(status: polyradix_status) -> *const c_char {
    let place = status.checked_neg().and_then(|place| usize::try_from(place).ok());
    place.and_then(|place| MEANINGS.get(place)).unwrap_or(&c"an unknown code").as_ptr()
}

/// Writes the cause of this thread's last failure as UTF-8 with a final 0, cut to fit. Its wording may change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn polyradix_last_error(out: *mut c_char, mut out_len: usize) -> polyradix_status {
    let written = caught(|| {
        let (message, room) =
            (LAST.try_with(|last| last.borrow().clone()).unwrap_or_default(), out_len.saturating_sub(1));
        let text = [&message.as_bytes()[..message.floor_char_boundary(room)], &[0]].concat();
        // SAFETY: see the crate's contract.
        unsafe { Growing::new(out.cast(), &mut out_len) }?.write(&text)
    });
    written.map_or_else(|failure| failure.0, |()| POLYRADIX_OK)
}
