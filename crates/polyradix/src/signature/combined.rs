//! Many signatures tested by one sum, in which each has a random factor (Bernstein, Duif, Lange, Schwabe and Yang). Each must name its
//! R, as those of EdDSA and BIP-340 do, and those of ECDSA that come with a v.
//!
//! The sum is multiplied by the cofactor, as a single signature's is. So it holds if all of them do, and otherwise with a
//! probability of 2^−128. A signature is refused only by the single test.
//!
//! The factors are a hash of a seed and of every claim in the sum. So a forger who knows the seed, as after a bad generator, still
//! cannot choose errors that cancel: changing one signature changes every factor, and each try succeeds with that same probability.

use super::claim::{Claim, Expected, scalars};
use crate::multiply::sum::Terms;
use crate::system::random;
use crate::{Curve, Error, PublicKey};
use alloc::vec;
use alloc::vec::Vec;
use polyradix_engine::curve::{Compressed, RawPoint};
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::signed::Signed;
use sha2::{Digest, Sha256};

/// The fewest signatures for which a sum pays, and the parts into which one that fails is cut.
const FEWEST: usize = 4;
const PARTS: usize = 8;

/// a·G + b·Q − R, times a random z.
struct Row<'k> {
    index: usize,
    key: &'k RawPoint,
    r: RawPoint,
    za: Words,
    zb: Words,
    z: Words,
}

/// Two words for each claim. Every field has a length that the curve fixes, so no two lists are hashed alike.
fn factors(curve: &Curve, claims: &[(&PublicKey, &Claim)], scalars: &[[Words; 2]], seed: &[u8; 32]) -> Vec<[u8; 16]> {
    let mut hash = Sha256::new_with_prefix(b"polyradix batch factors").chain_update(seed);
    let absorb = |hash: &mut Sha256, number: &Words| {
        hash.update(&number.map(u64::to_le_bytes).as_flattened()[..curve.field_bytes().max(curve.order_bytes())]);
    };
    for ((key, claim), [a, b]) in claims.iter().zip(scalars) {
        let key = key.point.raw();
        [&key.x, &key.y, a, b].into_iter().for_each(|number| absorb(&mut hash, number));
        match &claim.expected {
            Expected::Encoded(r) => hash.update(r),
            Expected::Point { x, odd } => {
                absorb(&mut hash, x);
                hash.update([u8::from(*odd)]);
            }
            Expected::X(_) => unreachable!("such a claim does not suit"),
        }
    }
    let (digest, mut factors) = (hash.finalize(), vec![[0; 16]; claims.len()]);
    for (counter, pair) in (0u64..).zip(factors.as_flattened_mut().chunks_mut(32)) {
        let block = Sha256::new_with_prefix(digest).chain_update(counter.to_le_bytes()).finalize();
        pair.copy_from_slice(&block[..pair.len()]);
    }
    factors
}

/// Each R that is a point, in its canonical encoding.
fn commitments(curve: &Curve, claims: &[(&PublicKey, &Claim)]) -> Vec<Option<RawPoint>> {
    let parts = |(_, claim): &(_, &Claim)| match &claim.expected {
        Expected::Encoded(r) => curve.rfc8032_parts(r),
        Expected::Point { x, odd } => Some(Compressed { kept: *x, sign: *odd }),
        Expected::X(_) => None,
    };
    curve.decompress_each(&claims.iter().map(parts).collect::<Vec<_>>())
}

/// Whether the sum of the rows has small order. Those with one key stand together.
fn holds(curve: &Curve, rows: &[Row]) -> Result<bool, Error> {
    let subgroup = curve.subgroup()?;
    let total = |rows: &[Row], of: for<'r> fn(&'r Row) -> &'r Words| {
        rows[1..].iter().fold(*of(&rows[0]), |sum, row| subgroup.modular.sum(&sum, of(row)))
    };
    let keys = rows.chunk_by(|a, b| a.key == b.key).map(|same| (same[0].key, total(same, |row| &row.zb), false));
    let commitments = rows.iter().map(|row| (&row.r, row.z, true));
    let terms: Vec<_> =
        keys.chain(commitments).chain([(&subgroup.generator, total(rows, |row| &row.za), false)]).collect();
    let (point, scalar) = (&|i: usize| *terms[i].0, &|i: usize| Signed::new(&terms[i].1, terms[i].2));
    // Only without a cofactor is every R in the subgroup.
    let (bits, in_subgroup) = (subgroup.order.bits() as usize, curve.is_marked(false));
    let terms = Terms { count: terms.len(), point, scalar, bits, in_subgroup };
    Ok(curve.sum_of(&terms, 1)?.clear_cofactor()?.is_identity())
}

/// Marks the rows that are in a part whose sum holds. Where most parts fail, single tests are the quicker.
fn narrow(curve: &Curve, parts: &[&[Row]], valid: &mut [bool]) -> Result<(), Error> {
    let mut failed = Vec::new();
    for &rows in parts {
        if rows.len() >= FEWEST && holds(curve, rows)? {
            rows.iter().for_each(|row| valid[row.index] = true);
        } else if failed.len() == PARTS / 2 {
            return Ok(());
        } else {
            failed.push(rows);
        }
    }
    for rows in failed.into_iter().filter(|rows| rows.len() >= PARTS * FEWEST) {
        narrow(curve, &rows.chunks(rows.len().div_ceil(PARTS)).collect::<Vec<_>>(), valid)?;
    }
    Ok(())
}

/// Whether a claim names its R, on a curve where the sum says as much as the single test. That of ECDSA takes no cofactor, and on a
/// small curve errors would cancel too often.
pub(super) fn suits(curve: &Curve, claim: &Claim) -> bool {
    match claim.expected {
        Expected::Encoded(_) => true,
        Expected::Point { .. } => curve.is_marked(false) && curve.order_bytes() > size_of::<u128>(),
        Expected::X(_) => false,
    }
}

/// The verdicts on such claims, which are all on `curve`. Without a seed, one is asked of the system.
pub(super) fn settle_all(
    curve: &Curve,
    claims: &[(&PublicKey, &Claim)],
    seed: Option<[u8; 32]>,
) -> Result<Vec<Result<(), Error>>, Error> {
    let (subgroup, mut valid) = (curve.subgroup()?, vec![false; claims.len()]);
    if claims.len() >= FEWEST
        && let Some(seed) = seed.or_else(|| random::seed(random::fill).ok())
    {
        let scalars = scalars(&claims.iter().map(|(_, claim)| *claim).collect::<Vec<_>>(), subgroup);
        let scalars: Vec<_> = scalars.iter().map(|pair| pair.each_ref().map(|k| limbs::resize(&k.limbs))).collect();
        let factors = factors(curve, claims, &scalars, &seed);
        let row = |(index, (r, z)): (usize, (Option<RawPoint>, [u8; 16]))| {
            let (key, z) = (claims[index].0, limbs::from_be_bytes(&z)?);
            let [za, zb] = scalars[index].each_ref().map(|k| subgroup.modular.product(k, &z));
            Some(Row { index, key: key.point.raw(), r: r?, za, zb, z })
        };
        let mut rows: Vec<_> =
            commitments(curve, claims).into_iter().zip(factors).enumerate().filter_map(row).collect();
        rows.sort_by_cached_key(|row| row.key.y[0]);
        narrow(curve, &[&rows], &mut valid)?;
    }
    Ok(claims.iter().zip(valid).map(|((key, claim), valid)| if valid { Ok(()) } else { claim.settle(key) }).collect())
}
