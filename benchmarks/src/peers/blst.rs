//! blst's sum on BLS12-381.

use super::{Sum, reversed};
use blst::{BLST_ERROR, MultiPoint, blst_p1_affine, blst_p1_deserialize, blst_p1_serialize};
use polyradix::{Points, Scalars};

pub fn sum(points: &Points, scalars: &Scalars) -> Sum {
    let scalars: Vec<_> = reversed(scalars).flatten().collect();
    let load = |bytes: &[u8; 96]| {
        let mut p = blst_p1_affine::default();
        // SAFETY: it reads 96 bytes.
        assert_eq!(unsafe { blst_p1_deserialize(&mut p, bytes.as_ptr()) }, BLST_ERROR::BLST_SUCCESS);
        p
    };
    let points: Vec<_> = points.as_bytes().as_chunks().0.iter().map(load).collect();
    Box::new(move || {
        let mut bytes = vec![0; 96];
        // SAFETY: it writes 96 bytes.
        unsafe { blst_p1_serialize(bytes.as_mut_ptr(), &points.mult(&scalars, 255)) };
        bytes
    })
}

/// The points are uncompressed, and the scalars little-endian.
pub fn g2_sum(_: &str, points: &[u8], scalars: &[u8]) -> Sum {
    let load = |bytes: &[u8; 192]| {
        let mut p = blst::blst_p2_affine::default();
        // SAFETY: it reads 192 bytes.
        assert_eq!(unsafe { blst::blst_p2_deserialize(&mut p, bytes.as_ptr()) }, BLST_ERROR::BLST_SUCCESS);
        p
    };
    let (points, scalars): (Vec<_>, _) = (points.as_chunks().0.iter().map(load).collect(), scalars.to_vec());
    Box::new(move || {
        let mut bytes = vec![0; 192];
        // SAFETY: it writes 192 bytes.
        unsafe { blst::blst_p2_serialize(bytes.as_mut_ptr(), &points.mult(&scalars, 255)) };
        bytes
    })
}
