//! No copy of a secret is in memory that is freed.

use base64ct::{Base64, Encoding};
use num_bigint::BigUint;
use polyradix::{Curve, Encoding as Form, Scheme, SecretKey, sign_batch};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

const SEED: &[u8; 57] = b"This seed is text, so that a search for it is simple too.";

thread_local! {
    static WANTED: Cell<&'static [&'static [u8]]> = const { Cell::new(&[]) };
    static FOUND: Cell<bool> = const { Cell::new(false) };
}

fn contains(memory: &[u8], part: &[u8]) -> bool {
    memory.windows(part.len()).any(|window| window == part)
}

struct Searched;

// SAFETY: every call goes to the system allocator.
unsafe impl GlobalAlloc for Searched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the block is still allocated, and was filled when it was.
        let block = unsafe { std::slice::from_raw_parts(pointer, layout.size()) };
        FOUND.set(FOUND.get() || WANTED.get().iter().any(|part| contains(block, part)));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Searched = Searched;

#[test]
fn no_copy_of_a_key_file_is_freed_unwiped() {
    let der = [&hex::decode("302e020100300506032b657004220420").unwrap(), &SEED[..32]].concat();
    let (hex, base64) = (hex::encode(&der), String::from(Base64::encode(&der, &mut [0; 64]).unwrap()));
    let pem = format!("-----BEGIN PRIVATE KEY-----\n{base64}\n-----END PRIVATE KEY-----\n");
    let utf16 = format!("\u{feff}{pem}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let parts = [&SEED[8..24], &hex.as_bytes()[48..80], &base64.as_bytes()[32..52]].map(|part| &*part.to_vec().leak());
    let jwk = SecretKey::decode(&der).unwrap().to_jwk(None).unwrap().to_string();
    let d = &*jwk.as_bytes()[jwk.len() - 30..][..20].to_vec().leak();
    let files = [jwk.into(), der, hex.into(), base64.into(), pem.replace('\n', "\\n").into(), pem.into(), utf16];
    WANTED.set([&parts[..], &[d]].concat().leak());
    for file in &files {
        let key = SecretKey::decode(file).unwrap();
        drop((key.to_pem(), key.to_jwk(None), key.sign(b"", &Default::default()), key));
        SecretKey::decode(&file[..file.len() - 6]).ok();
        assert!(!FOUND.get(), "{file:?}");
    }
    drop(black_box(SEED.to_vec()));
    assert!(FOUND.get());
}

#[test]
fn no_nonce_of_a_batch_is_freed_unwiped() {
    let scheme = Scheme::default().with_digest_given().with_encoding(Form::Raw);
    for curve in crate::on_each_cpu(&Curve::named("P-256").unwrap()) {
        let (key, digests) = (SecretKey::from_bytes(&curve, &SEED[..32]).unwrap(), (0x80..0xa0).map(|i| [i; 32]));
        let (n, digests) = (BigUint::from_bytes_be(&curve.order().unwrap().to_be_bytes()), digests.collect::<Vec<_>>());
        let items: Vec<_> = digests.iter().map(|digest| (&key, &digest[..])).collect();
        let mut wanted: Vec<&[u8]> = Vec::new();
        for (digest, signature) in digests.iter().zip(sign_batch(&items, &scheme, 1).unwrap()).step_by(8) {
            let [e, d, r, s] = [digest, &SEED[..32], &signature[..32], &signature[32..]].map(BigUint::from_bytes_be);
            let k = (e + r * d) * s.modinv(&n).unwrap() % &n;
            // Each as it is, and in Montgomery's form.
            for number in [k.modinv(&n).unwrap(), k].into_iter().flat_map(|k| [(&k << 256u32) % &n, k]) {
                wanted.extend([number.to_bytes_le(), number.to_bytes_be()].map(|bytes| &bytes.leak()[8..16]));
            }
        }
        WANTED.set(wanted.leak());
        drop(sign_batch(&items, &scheme, 1));
        drop(key.sign(&digests[0], &scheme));
        WANTED.set(&[]);
        assert!(!FOUND.get(), "{:?}", polyradix::internal::kernels(&curve));
    }
}
