//! The caller's memory. Nothing is written there before a call is sure to succeed, so an output may overlap an input.
//!
//! # Safety
//!
//! Each function takes the crate's contract, and what it returns must not outlive the call from C.

use crate::status::*;
use std::ffi::{CStr, c_char, c_int};
use std::ptr::NonNull;

fn given<T>(pointer: *const T, name: &str) -> Outcome<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).map_or_else(|| fail(POLYRADIX_NULL_POINTER, format!("{name} is null")), Ok)
}

/// An input, which may be null if it is empty.
pub unsafe fn items<T>(start: *const T, count: usize, name: &str) -> Outcome<&'static [T]> {
    if count > isize::MAX as usize / size_of::<T>() {
        return fail(POLYRADIX_BAD_ARGUMENT, format!("the length of {name} is beyond all memory"));
    }
    // SAFETY: the pointer is not null, and the caller vouches for the rest.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(given(start, name)?.as_ptr(), count) } })
}

pub unsafe fn handle<T>(handle: *const T, name: &str) -> Outcome<&'static T> {
    // SAFETY: as above.
    Ok(unsafe { given(handle, name)?.as_ref() })
}

pub unsafe fn text(start: *const c_char, name: &str) -> Outcome<&'static str> {
    // SAFETY: as above.
    let text = unsafe { CStr::from_ptr(given(start, name)?.as_ptr()) }.to_str();
    text.or_else(|_| fail(POLYRADIX_BAD_ARGUMENT, format!("{name} is not UTF-8")))
}

/// Sets `*out` to the new handle that `make` gives.
pub unsafe fn create<T>(out: *mut *mut T, make: impl FnOnce() -> Outcome<T>) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| given(out, "out").and_then(|out| make().map(|made| unsafe { out.write(Box::into_raw(Box::new(made))) })))
}

pub unsafe fn free<T>(handle: *mut T) {
    guarded(|| {
        // SAFETY: `create` made it.
        drop(NonNull::new(handle).map(|handle| unsafe { Box::from_raw(handle.as_ptr()) }));
        Ok(())
    });
}

/// Sets `*out` to 1 or 0, as `test` says.
pub unsafe fn answer(out: *mut c_int, test: impl FnOnce() -> Outcome<bool>) -> polyradix_status {
    // SAFETY: as above.
    guarded(|| given(out, "out").and_then(|out| test().map(|holds| unsafe { out.write(holds.into()) })))
}

/// An output whose length is known beforehand.
pub struct Fixed(*mut u8, usize);

impl Fixed {
    pub unsafe fn new(start: *mut u8, room: usize, needed: usize) -> Outcome<Self> {
        if needed > 0 {
            given(start, "the output")?;
        }
        if room < needed {
            return fail(POLYRADIX_SHORT_BUFFER, format!("the output takes {needed} bytes, and the buffer has {room}"));
        }
        Ok(Self(start, needed))
    }

    pub fn write(self, bytes: &[u8]) -> Outcome {
        assert_eq!(bytes.len(), self.1, "an output has the length that was foreseen");
        if !bytes.is_empty() {
            // SAFETY: `new` has seen that there is room.
            unsafe { self.0.copy_from(bytes.as_ptr(), bytes.len()) };
        }
        Ok(())
    }
}

/// An output whose length is the buffer's on entry, and the result's afterwards.
pub struct Growing(NonNull<u8>, NonNull<usize>);

impl Growing {
    pub unsafe fn new(start: *mut u8, length: *mut usize) -> Outcome<Self> {
        Ok(Self(given(start, "the output")?, given(length, "the output's length")?))
    }

    pub fn write(self, bytes: &[u8]) -> Outcome {
        // SAFETY: the caller of `new` vouched for both.
        unsafe {
            Fixed::new(self.0.as_ptr(), self.1.read(), bytes.len())?.write(bytes)?;
            self.1.write(bytes.len());
        }
        Ok(())
    }
}

/// An empty list with room for a batch's results.
pub fn room<T>(count: usize) -> Outcome<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_or_else(|error| fail(POLYRADIX_SYSTEM_FAILURE, error.to_string()), |()| Ok(list))
}

/// The library's number of threads, for which 0 would mean every core.
pub fn thread_count(threads: std::ffi::c_uint) -> Outcome<usize> {
    if threads > 1024 {
        fail(POLYRADIX_BAD_ARGUMENT, "threads must be at most 1024")
    } else {
        Ok(threads.max(1) as usize)
    }
}
