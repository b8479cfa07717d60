//! Verification in batches.

use super::claim::{Claim, MISMATCH, scalars};
use super::message::Message;
use super::{Scheme, assumptions, combined, invalid};
use crate::keys::Operation;
use crate::multiply::batch::LastTable;
use crate::system::random::seed;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::{Curve, Error, PublicKey};
use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::signed::{Product, Signed};

const PIECE: PieceSize = PieceSize { least: 16, most: 2048 };

type Verdicts = Result<Vec<Result<(), Error>>, Error>;
type Claims<'c> = [(&'c PublicKey, &'c Claim)];

/// How the claims of one curve are settled together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Combined,
    Prepared,
    Fresh,
}

/// Each a·G + b·Q, for keys without tables.
fn fresh_sums(curve: &Curve, claims: &Claims, scalars: &[[Signed; 2]]) -> Result<Vec<RawPoint>, Error> {
    let generator = &curve.subgroup()?.generator;
    let keys: BTreeSet<_> = claims.iter().map(|(key, _)| key.point.raw().x[0]).collect();
    let of_keys =
        claims.iter().zip(scalars).map(|((key, _), [_, b])| Product { point: key.point.raw(), scalar: b.clone() });
    // Shared doublings are the quickest, unless there are lanes, τ, or keys that earn a table.
    if !curve.engine().has_lanes() && curve.equation().koblitz().is_none() && 2 * keys.len() > claims.len() {
        let firsts: Vec<_> = scalars.iter().map(|[a, _]| a.clone()).collect();
        let seconds: Vec<_> = of_keys.collect();
        return Ok(curve.engine().generator_sums_vartime(&firsts, curve.generator_sum(generator, &seconds, true)));
    }
    let seconds = curve.products(&of_keys.collect::<Vec<_>>(), true, &LastTable::default())?;
    plus_generator(curve, scalars, &seconds)
}

/// Each a·G, plus the b·Q that is given.
fn plus_generator(curve: &Curve, scalars: &[[Signed; 2]], seconds: &[RawPoint]) -> Result<Vec<RawPoint>, Error> {
    let point = &curve.subgroup()?.generator;
    let rows: Vec<_> = scalars.iter().map(|[a, _]| Product { point, scalar: a.clone() }).collect();
    let firsts = curve.products(&rows, true, &LastTable::default())?;
    Ok(curve.engine().add_each_vartime(&firsts.iter().zip(seconds).map(<[_; 2]>::from).collect::<Vec<_>>()))
}

/// The same for keys with tables. The rows that share one stand together.
fn prepared_sums(curve: &Curve, claims: &Claims, scalars: &[[Signed; 2]]) -> Result<Vec<RawPoint>, Error> {
    let mut seconds = Vec::new();
    for same in claims.chunk_by(|a, b| table_of(a.0) == table_of(b.0)) {
        let own: Vec<_> = scalars[seconds.len()..][..same.len()].iter().map(|[_, b]| b.factor()).collect();
        seconds.extend(same[0].0.table.as_ref().expect("the keys are prepared").mul_each(&same[0].0.point, &own)?);
    }
    plus_generator(curve, scalars, &seconds)
}

/// Where a key's table lies.
fn table_of(key: &PublicKey) -> Option<usize> {
    key.table.as_ref().map(|table| Arc::as_ptr(table).addr())
}

fn settle_all(curve: &Curve, way: Way, claims: &Claims, seed: Option<[u8; 32]>) -> Verdicts {
    let sums = match way {
        Way::Combined => return combined::settle_all(curve, claims, seed),
        Way::Prepared => prepared_sums,
        Way::Fresh => fresh_sums,
    };
    let scalars = scalars(&claims.iter().map(|(_, claim)| *claim).collect::<Vec<_>>(), curve.subgroup()?);
    Ok(claims.iter().zip(sums(curve, claims, &scalars)?).map(|((key, claim), sum)| claim.judge(key, sum)).collect())
}

fn verify_piece(items: &[(&PublicKey, &[u8], &[u8], &Scheme)], seed: Option<[u8; 32]>) -> Verdicts {
    let schemes: Vec<_> = items.iter().map(|&(key, .., scheme)| key.usage.scheme(Operation::Verify, scheme)).collect();
    let scheme = |i: usize| schemes[i].as_deref().map_err(Clone::clone);
    let claim = |i: usize| {
        let (key, message, signature, _) = items[i];
        key.claim(Message::Bytes(message), signature, scheme(i)?)
    };
    let claims: Vec<_> = (0..items.len()).map(claim).collect();
    // Every item is refused until its claim has been settled.
    let refused = |claim: &Result<_, Error>| claim.as_ref().map_err(Clone::clone).and_then(|_| invalid(MISMATCH));
    let mut verdicts: Vec<_> = claims.iter().map(refused).collect();
    let mut groups: Vec<(&Curve, Way, Vec<_>)> = Vec::new();
    for (i, (key, claim)) in
        items.iter().zip(&claims).enumerate().filter_map(|(i, (item, claim))| Some((i, (item.0, claim.as_ref().ok()?))))
    {
        let way = match key.table {
            _ if combined::suits(key.curve(), claim) => Way::Combined,
            Some(_) => Way::Prepared,
            None => Way::Fresh,
        };
        match groups.iter_mut().find(|group| group.1 == way && group.0 == key.curve()) {
            Some(group) => group.2.push((i, (key, claim))),
            None => groups.push((key.curve(), way, vec![(i, (key, claim))])),
        }
    }
    for (curve, way, mut rows) in groups {
        rows.sort_by_key(|(_, (key, _))| table_of(key));
        let (places, own): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        places.into_iter().zip(settle_all(curve, way, &own, seed)?).for_each(|(i, verdict)| verdicts[i] = verdict);
    }
    let stated = |(i, verdict): (usize, Result<(), Error>)| {
        let (key, message, signature, _) = items[i];
        verdict.or_else(|error| Err(assumptions::stated(error, key, Some(message), signature, scheme(i)?)))
    };
    Ok(verdicts.into_iter().enumerate().map(stated).collect())
}

/// The verdict of [`PublicKey::verify`] on each key, message and signature, in order, on this many threads; 0 is one
/// for each core. The keys may be on different curves.
///
/// ECDSA signatures without a v are each tested by themselves, and share inversions, vector lanes, and a table for any key that many
/// have or that is [prepared](PublicKey::prepared). Those with a v, and those of EdDSA and BIP-340, are tested in one sum with random
/// factors from the system, which is narrowed down if it fails; a wrong one passes with a probability of about 2^−128.
/// Where there is no such randomness, as without `std`, each is tested by itself.
pub fn verify_batch(
    items: &[(&PublicKey, &[u8], &[u8])],
    scheme: &Scheme,
    threads: usize,
) -> Result<Vec<Result<(), Error>>, Error> {
    verify_under(items, scheme, threads, None)
}

/// The same with 32 bytes from your own source in place of the system's. The factors are a hash of those and of the signatures, so
/// even under a source that an attacker can predict, it takes about 2^128 tries to find a wrong signature that passes.
pub fn verify_batch_with(
    items: &[(&PublicKey, &[u8], &[u8])],
    scheme: &Scheme,
    threads: usize,
    random: impl FnMut(&mut [u8]) -> Result<(), Error>,
) -> Result<Vec<Result<(), Error>>, Error> {
    verify_under(items, scheme, threads, Some(seed(random)?))
}

fn verify_under(
    items: &[(&PublicKey, &[u8], &[u8])],
    scheme: &Scheme,
    threads: usize,
    seed: Option<[u8; 32]>,
) -> Verdicts {
    in_rounds(Batch::of(items.len()), threads, PIECE, |rows| {
        let piece: Vec<_> =
            items[rows].iter().map(|&(key, message, signature)| (key, message, signature, scheme)).collect();
        verify_piece(&piece, seed)
    })
}

/// [`verify_batch`] where each item has a scheme of its own, as the tokens of a log have.
pub fn verify_mixed_batch(
    items: &[(&PublicKey, &[u8], &[u8], &Scheme)],
    threads: usize,
) -> Result<Vec<Result<(), Error>>, Error> {
    in_rounds(Batch::of(items.len()), threads, PIECE, |rows| verify_piece(&items[rows], None))
}

/// [`verify_batch_with`] likewise.
pub fn verify_mixed_batch_with(
    items: &[(&PublicKey, &[u8], &[u8], &Scheme)],
    threads: usize,
    random: impl FnMut(&mut [u8]) -> Result<(), Error>,
) -> Result<Vec<Result<(), Error>>, Error> {
    let seed = Some(seed(random)?);
    in_rounds(Batch::of(items.len()), threads, PIECE, |rows| verify_piece(&items[rows], seed))
}
