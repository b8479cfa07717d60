//! Files that are not packed data. Any bytes are scalars, so they would give a wrong result and no error.
//!
//! The bytes may be secret, so every one is looked at in the same way, and only the verdicts are public.

use anyhow::{Result, ensure};
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::mask;

/// Fewer bytes could be text by chance.
const SHORTEST_TEXT: usize = 32;
/// The bytes by which a file is judged.
const SAMPLE: usize = 64 << 10;
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// Refuses a file that begins with these bytes, if it is text or NumPy's.
pub fn refuse_other_formats(start: &[u8]) -> Result<()> {
    let is_npy = declassify(begins_with(start, b"\x93NUMPY") != 0);
    ensure!(!is_npy, "this is a .npy file, which has a header; save the array with tofile");
    let sample = &start[..start.len().min(SAMPLE)];
    ensure!(sample.len() < SHORTEST_TEXT || !is_text(sample), "this is text, and --packed takes plain bytes");
    Ok(())
}

/// All ones if it does.
fn begins_with(bytes: &[u8], prefix: &[u8]) -> u64 {
    prefix.iter().zip(bytes).fold(mask(bytes.len() >= prefix.len()), |all, (a, b)| all & mask(a == b))
}

/// Whether they are all ASCII text, with the zeros of UTF-16 if they have a byte-order mark.
fn is_text(bytes: &[u8]) -> bool {
    let is_plain = |byte: u8| mask(byte.wrapping_sub(b' ') < 95) | mask(byte.wrapping_sub(b'\t') < 5);
    let unmarked = bytes.iter().fold(u64::MAX, |all, &byte| all & is_plain(byte));
    let marked = |mark: &[u8]| {
        let rest = bytes[mark.len()..].iter();
        rest.fold(begins_with(bytes, mark), |all, &byte| all & (is_plain(byte) | mask(byte == 0)))
    };
    declassify(BYTE_ORDER_MARKS.into_iter().fold(unmarked, |any, mark| any | marked(mark)) != 0)
}
