//! The OpenSSL that loaded this module: its queue of errors, its configuration, and the boundary that no panic crosses.

use crate::abi::{Dispatch, Param};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::Write;
use std::mem::transmute;
use std::panic::{self, AssertUnwindSafe};

/// The one reason on the queue. The message beside it says more.
pub const REFUSED: u32 = 1;

pub struct Refusal(String);

impl From<polyradix::Error> for Refusal {
    fn from(error: polyradix::Error) -> Self {
        Self(error.to_string())
    }
}

pub type Outcome<T = ()> = Result<T, Refusal>;

pub fn refuse<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Refusal(message.into()))
}

type GetParams = unsafe extern "C" fn(*const c_void, *mut Param) -> c_int;
type NewError = unsafe extern "C" fn(*const c_void);
type SetErrorDebug = unsafe extern "C" fn(*const c_void, *const c_char, c_int, *const c_char);
/// The last argument is a `va_list`, which every platform with a 64-bit OpenSSL passes as a pointer.
type SetError = unsafe extern "C" fn(*const c_void, u32, *const c_char, *mut c_void);

pub struct Host {
    handle: *const c_void,
    new_error: NewError,
    set_error_debug: SetErrorDebug,
    set_error: SetError,
    /// The first number of OpenSSL's version.
    pub major: u32,
    /// The file that the setting `log` names.
    log: Option<File>,
}

/// A setting from this provider's section of the configuration, or OpenSSL's own version.
unsafe fn setting(get_params: GetParams, handle: *const c_void, name: &CStr) -> Option<String> {
    let mut text: *const c_char = std::ptr::null();
    let mut params =
        [Param { data: (&raw mut text).cast(), ..Param::empty(name.as_ptr(), Param::TEXT_POINTER) }, Param::END];
    // SAFETY: see the crate's contract, here and below.
    unsafe {
        (get_params(handle, params.as_mut_ptr()) == 1 && !text.is_null())
            .then(|| CStr::from_ptr(text).to_string_lossy().into())
    }
}

impl Host {
    pub unsafe fn new(handle: *const c_void, core: *const Dispatch) -> Option<Self> {
        // The module has a copy of Rust's runtime to itself, so this silences nobody else's panics.
        panic::set_hook(Box::new(|_| {}));
        // SAFETY: as above. Each number stands for a function of that type.
        unsafe {
            let entries = (0..).map(|i| &*core.add(i)).take_while(|entry| entry.number != 0);
            let find = |number| entries.clone().find(|entry| entry.number == number).map(|entry| entry.function);
            let get_params = transmute::<*const c_void, GetParams>(find(2)?);
            let mut host = Self {
                handle,
                new_error: transmute::<*const c_void, NewError>(find(5)?),
                set_error_debug: transmute::<*const c_void, SetErrorDebug>(find(6)?),
                set_error: transmute::<*const c_void, SetError>(find(7)?),
                major: setting(get_params, handle, c"openssl-version")?.split('.').next()?.parse().ok()?,
                log: None,
            };
            let open = |path: String| {
                let file = File::options().append(true).create(true).open(&path);
                file.or_else(|error| refuse(format!("cannot write the log {path}: {error}")))
            };
            host.log = guarded(&host, || {
                polyradix::check_environment()?;
                setting(get_params, handle, c"log").map(open).transpose()
            })?;
            Some(host)
        }
    }

    fn report(&self, message: &str) {
        // With every % doubled the format takes no argument, so its list of them is never read.
        let (format, mut list) =
            (CString::new(message.replace('%', "%%").replace('\0', " ")).unwrap_or_default(), [0u64; 8]);
        // SAFETY: as above.
        unsafe {
            (self.new_error)(self.handle);
            (self.set_error_debug)(self.handle, c"polyradix".as_ptr(), 0, c"".as_ptr());
            (self.set_error)(self.handle, REFUSED, format.as_ptr(), list.as_mut_ptr().cast());
        }
    }

    /// 1 if `work` succeeds, and otherwise 0.
    pub fn status(&self, work: impl FnOnce() -> Outcome) -> c_int {
        guarded(self, work).is_some().into()
    }

    /// Adds a line to the log, if there is one. An operation does not fail for a full disk.
    pub fn note(&self, operation: &str, curve: &str) {
        if let Some(mut file) = self.log.as_ref() {
            let _ = file.write_all(format!("{operation} {curve}\n").as_bytes());
        }
    }
}

/// The result of `work`. If there is none, its cause is on OpenSSL's queue.
pub fn guarded<T>(host: &Host, work: impl FnOnce() -> Outcome<T>) -> Option<T> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| refuse("a fault in polyradix"));
    outcome.inspect_err(|Refusal(message)| host.report(message)).ok()
}
