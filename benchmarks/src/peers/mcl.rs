//! mcl's sum on BLS12-381, through its C interface.

use super::{Sum, reversed};
use polyradix::{Points, Scalars};
use std::ffi::c_int;

#[cfg(feature = "slow-to-build")]
use mcl_rust as _;

/// X, Y and Z; and a scalar.
type G1 = [u64; 18];
type Fr = [u64; 4];

const BLS12_381: c_int = 5;
/// The words in a scalar and in a coordinate, as the two digits that mcl checks its build by.
const SIZES: c_int = 46;

unsafe extern "C" {
    fn mclBn_init(curve: c_int, sizes: c_int) -> c_int;
    fn mclBn_verifyOrderG1(is_wanted: c_int);
    fn mclBnFr_setLittleEndian(k: *mut Fr, bytes: *const u8, length: usize) -> c_int;
    fn mclBnG1_setStr(p: *mut G1, text: *const u8, length: usize, base: c_int) -> c_int;
    fn mclBnG1_getStr(text: *mut u8, room: usize, p: *const G1, base: c_int) -> usize;
    fn mclBnG1_mulVec(sum: *mut G1, points: *mut G1, scalars: *const Fr, count: usize);
}

/// It cannot be told to do without AVX-512 and keep ADX.
pub fn uses_avx512() -> bool {
    is_x86_feature_detected!("avx512ifma")
}

pub fn sum(points: &Points, scalars: &Scalars) -> Sum {
    // SAFETY: every buffer is passed with its length, and the arrays have the sizes that `mclBn_init` has checked.
    unsafe {
        assert_eq!(mclBn_init(BLS12_381, SIZES), 0);
        mclBn_verifyOrderG1(0);
        let point = |bytes: &[u8]| {
            let (mut p, text) = ([0; 18], format!("1 {} {}", hex::encode(&bytes[..48]), hex::encode(&bytes[48..])));
            assert_eq!(mclBnG1_setStr(&mut p, text.as_ptr(), text.len(), 16), 0);
            p
        };
        let scalar = |bytes: [u8; 32]| {
            let mut k = [0; 4];
            assert_eq!(mclBnFr_setLittleEndian(&mut k, bytes.as_ptr(), 32), 0);
            k
        };
        // It may normalise the points in place.
        let points = std::cell::RefCell::new(points.as_bytes().chunks(96).map(point).collect::<Vec<_>>());
        let scalars: Vec<_> = reversed(scalars).map(scalar).collect();
        Box::new(move || {
            let (mut sum, mut text) = ([0; 18], [0; 256]);
            mclBnG1_mulVec(&mut sum, points.borrow_mut().as_mut_ptr(), scalars.as_ptr(), scalars.len());
            let length = mclBnG1_getStr(text.as_mut_ptr(), text.len(), &sum, 16);
            let coordinates = str::from_utf8(&text[..length]).unwrap().split(' ').skip(1);
            coordinates.flat_map(|digits| hex::decode(format!("{digits:0>96}")).unwrap()).collect()
        })
    }
}
