//! halo2curves' sums on BN254, and in G2.

use super::{Sum, reversed};
use halo2curves::bn256::{Fq, Fr, G1Affine};
use halo2curves::{CurveAffine, group::Curve, msm::msm_best};
use polyradix::{Points, Scalars};

pub fn sum(points: &Points, scalars: &Scalars) -> Sum {
    let scalars: Vec<_> = reversed(scalars).map(|k| Fr::from_bytes(&k).unwrap()).collect();
    let coordinates = Scalars::from_bytes(points.as_bytes().to_vec(), 32).unwrap();
    let coordinates: Vec<_> = reversed(&coordinates).map(|c| Fq::from_bytes(&c).unwrap()).collect();
    let points: Vec<_> = coordinates.chunks(2).map(|p| G1Affine::from_xy(p[0], p[1]).unwrap()).collect();
    Box::new(move || {
        let sum = msm_best(&scalars, &points).to_affine();
        [sum.x, sum.y].iter().flat_map(|c| c.to_bytes().into_iter().rev()).collect()
    })
}

/// The points are uncompressed, and the scalars little-endian.
pub fn g2_sum(curve: &str, points: &[u8], scalars: &[u8]) -> Sum {
    macro_rules! on {
        ($curve:ident, $width:literal, $reorder:ident) => {{
            use halo2curves::$curve::{Fq2, Fr, G2Affine};
            let coordinate = |bytes: &[u8]| Fq2::from_bytes(&$reorder(bytes).try_into().unwrap()).unwrap();
            let point =
                |bytes: &[u8]| G2Affine::from_xy(coordinate(&bytes[..$width]), coordinate(&bytes[$width..])).unwrap();
            let points: Vec<_> = points.chunks(2 * $width).map(point).collect();
            let scalars: Vec<_> = scalars.as_chunks().0.iter().map(|k| Fr::from_bytes(k).unwrap()).collect();
            Box::new(move || {
                let sum = msm_best(&scalars, &points).to_affine();
                [sum.x, sum.y].iter().flat_map(|c| $reorder(&c.to_bytes())).collect()
            })
        }};
    }
    if curve == "BN254" { on!(bn256, 64, backwards) } else { on!(bls12381, 96, halves_swapped) }
}

/// Our coordinates are c1‖c0, big-endian. On BN254 theirs are c0‖c1, little-endian.
fn backwards(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().rev().copied().collect()
}

/// On BLS12-381 theirs are c0‖c1, big-endian.
fn halves_swapped(bytes: &[u8]) -> Vec<u8> {
    let (first, second) = bytes.split_at(bytes.len() / 2);
    [second, first].concat()
}
