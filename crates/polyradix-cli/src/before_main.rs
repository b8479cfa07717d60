//! Rust's runtime opens `/dev/null` in the place of a closed stdin or stdout, so that a result would vanish and a message
//! would be empty without any error. Nothing tells that afterwards from a caller who chose `/dev/null`.

use std::fs::File;
use std::os::fd::{AsRawFd, IntoRawFd};

// SAFETY: the loader calls each function in this section once, and this one needs nothing of the runtime.
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static CONSTRUCTOR: extern "C" fn() = plug_closed_streams;

/// Fills a closed stdin with a file that cannot be read, and a closed stdout with one that cannot be written. A new file
/// takes the lowest free descriptor.
extern "C" fn plug_closed_streams() {
    for descriptor in [0, 1] {
        if let Ok(plug) = File::options().write(descriptor == 0).read(descriptor == 1).open("/dev/null")
            && plug.as_raw_fd() == descriptor
        {
            let _stays_open = plug.into_raw_fd();
        }
    }
}
