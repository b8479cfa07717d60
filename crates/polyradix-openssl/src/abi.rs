//! The structures of `openssl/core.h`. The numbers in each table of functions are those of `openssl/core_dispatch.h`.

use crate::host::{Outcome, refuse};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut};

#[repr(C)]
pub struct Dispatch {
    pub number: c_int,
    pub function: *const c_void,
}

/// A table of functions, each after its number.
macro_rules! dispatch {
    ($($number:literal $function:expr),* $(,)?) => {
        &[
            $($crate::abi::Dispatch { number: $number, function: $function as *const std::ffi::c_void },)*
            $crate::abi::Dispatch { number: 0, function: std::ptr::null() },
        ]
    };
}
pub(crate) use dispatch;

#[repr(C)]
pub struct Algorithm {
    names: *const c_char,
    properties: *const c_char,
    functions: *const Dispatch,
    description: *const c_char,
}

// SAFETY: it points only to constants.
unsafe impl Sync for Algorithm {}

impl Algorithm {
    pub const END: Self = Self { names: null(), properties: null(), functions: null(), description: null() };

    pub const fn new(names: &'static CStr, functions: &'static [Dispatch]) -> Self {
        Self {
            names: names.as_ptr(),
            properties: c"provider=polyradix".as_ptr(),
            functions: functions.as_ptr(),
            ..Self::END
        }
    }
}

#[repr(C)]
pub struct Param {
    pub key: *const c_char,
    pub data_type: c_uint,
    pub data: *mut c_void,
    pub data_size: usize,
    pub return_size: usize,
}

impl Param {
    pub const INTEGER: c_uint = 1;
    pub const UNSIGNED: c_uint = 2;
    pub const TEXT: c_uint = 4;
    pub const OCTETS: c_uint = 5;
    pub const TEXT_POINTER: c_uint = 6;
    pub const OCTETS_POINTER: c_uint = 7;

    pub const END: Self = Self::empty(null(), 0);

    pub const fn empty(key: *const c_char, data_type: c_uint) -> Self {
        Self { key, data_type, data: null_mut(), data_size: 0, return_size: usize::MAX }
    }
}

/// A lasting list of the names and types of some parameters.
macro_rules! listed {
    ($($name:literal $kind:ident),* $(,)?) => {
        const {
            &[$($crate::abi::Param::empty(concat!($name, "\0").as_ptr().cast(), $crate::abi::Param::$kind),)* $crate::abi::Param::END]
        }
        .as_ptr()
    };
}
pub(crate) use listed;

pub type Callback = unsafe extern "C" fn(params: *const Param, argument: *mut c_void) -> c_int;

/// The parts of a key that a call is about.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Selection(pub c_int);

impl Selection {
    pub const PRIVATE: c_int = 1;
    pub const PUBLIC: c_int = 2;
    pub const PAIR: c_int = Self::PRIVATE | Self::PUBLIC;
    pub const DOMAIN: c_int = 4;
    pub const OTHER: c_int = 0x80;

    pub fn has_any(self, parts: c_int) -> bool {
        self.0 & parts != 0
    }
}

/// An input, which may be null if it is empty.
pub unsafe fn bytes<'b>(start: *const u8, length: usize) -> &'b [u8] {
    // SAFETY: see the crate's contract.
    if length == 0 || start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } }
}

/// A caller's buffer for a result. A null one asks only for the size.
pub struct Output {
    pub start: *mut u8,
    pub length: *mut usize,
    pub room: usize,
}

impl Output {
    /// Says that `most` bytes will do if that is all that is asked, and otherwise writes what `make` gives.
    pub unsafe fn fill<B: AsRef<[u8]>>(self, most: usize, make: impl FnOnce() -> Outcome<B>) -> Outcome {
        let mut length = most;
        if !self.start.is_null() {
            let result = make()?;
            length = result.as_ref().len();
            if length > self.room {
                return refuse(format!("the result has {length} bytes, and its buffer {}", self.room));
            }
            // SAFETY: there is room.
            unsafe { self.start.copy_from(result.as_ref().as_ptr(), length) };
        }
        // SAFETY: see the crate's contract.
        unsafe { self.length.write(length) };
        Ok(())
    }
}
