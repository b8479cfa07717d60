//! lib25519, which chooses its code when it is loaded. `scripts/bench` puts it where the loader looks.

use libloading::{Library, Symbol};
use std::sync::LazyLock;

// SAFETY: loading it runs only its own set-up.
static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("lib25519.so.1") }.ok());

type Batch = unsafe extern "C" fn(*mut u8, *const u8, *const u8, i64);
type Single = unsafe extern "C" fn(*mut u8, *const u8, *const u8);
/// From some bytes and a key to some bytes and their length.
type Signing = unsafe extern "C" fn(*mut u8, *mut i64, *const u8, i64, *const u8) -> i32;

pub const NAME: &str = "lib25519";

pub fn is_installed() -> bool {
    LIBRARY.is_some()
}

/// Each caller keeps its function, so that it is looked up once.
fn function<F>(name: &str) -> Symbol<'static, F> {
    // SAFETY: each caller names the type that the manual gives.
    unsafe { LIBRARY.as_ref().unwrap().get(name.as_bytes()).unwrap() }
}

pub fn x25519([key, peer]: &[[u8; 32]; 2]) -> [u8; 32] {
    static AGREE: LazyLock<Single> = LazyLock::new(|| *function("lib25519_nP_montgomery25519"));
    let mut shared = [0; 32];
    // SAFETY: each has 32 bytes.
    unsafe { AGREE(shared.as_mut_ptr(), key.as_ptr(), peer.as_ptr()) };
    shared
}

pub fn x25519_batch(pairs: &[[[u8; 32]; 2]]) -> Vec<Vec<u8>> {
    static AGREE: LazyLock<Batch> = LazyLock::new(|| *function("lib25519_nPbatch_montgomery25519"));
    let [keys, peers] = [0, 1].map(|i| pairs.iter().flat_map(|pair| pair[i]).collect::<Vec<_>>());
    let mut shared = vec![0; keys.len()];
    // SAFETY: each has 32 bytes for each pair.
    unsafe { AGREE(shared.as_mut_ptr(), keys.as_ptr(), peers.as_ptr(), pairs.len() as i64) };
    shared.chunks(32).map(Vec::from).collect()
}

/// The key is the seed and then the public key.
pub fn sign(key: &[u8; 64], message: &[u8; 32]) -> Vec<u8> {
    static SIGN: LazyLock<Signing> = LazyLock::new(|| *function("lib25519_sign_ed25519"));
    let mut signed = [0; 96];
    // SAFETY: it writes the signature and then the message.
    unsafe { SIGN(signed.as_mut_ptr(), &mut 0, message.as_ptr(), 32, key.as_ptr()) };
    signed[..64].into()
}

pub fn verifies(key: &[u8; 32], message: &[u8; 32], signature: &[u8]) -> bool {
    static OPEN: LazyLock<Signing> = LazyLock::new(|| *function("lib25519_sign_ed25519_open"));
    let (mut signed, mut opened) = ([0; 96], [0; 96]);
    signed[..64].copy_from_slice(signature);
    signed[64..].copy_from_slice(message);
    // SAFETY: it writes no more than it reads.
    unsafe { OPEN(opened.as_mut_ptr(), &mut 0, signed.as_ptr(), 96, key.as_ptr()) == 0 }
}
