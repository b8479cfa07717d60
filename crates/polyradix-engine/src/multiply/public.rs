//! A few products of public scalars, whose window NAFs share their doublings (Straus; Möller). Variable time.

use super::glv::Endomorphism;
use crate::curve::RawPoint;
use crate::model::{Few, Model, leave_all, push};
use crate::recode::{Addends, Base};
use crate::signed::{Product, Signed};
use crate::{limbs, policy};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// The odd multiples beyond P in a table for a fresh point, and the most in one for half of the generator's scalar.
const FRESH: usize = (1 << (policy::PUBLIC_WIDTH - 2)) - 1;
const TABULATED: usize = 1023;
/// The bits in a scalar from which a table pays.
const LONG: usize = 24;
/// Products whose tables share an inversion.
const SHARING: usize = 32;

/// The sum of the addends, each an entry of one of the `tables` times a power of the base. `shift(p, n)` multiplies by the
/// n-th power of that base, and `shift_add` then adds.
#[inline(always)]
pub fn interleave<M: Model>(
    m: &M,
    tables: &[&[M::Affine]],
    addends: &mut Addends,
    shift: impl Fn(&mut M::Point, u32),
    shift_add: impl Fn(&mut M::Point, u32, &M::Affine),
) -> M::Point {
    let (mut sum, mut above) = (None, 0);
    for addend in addends.descending() {
        let entry = &tables[addend.table][addend.index()];
        let entry = if addend.digit < 0 { &m.neg_affine(entry) } else { entry };
        match &mut sum {
            None => sum = Some(m.lift(entry)),
            Some(sum) => shift_add(sum, above - addend.position, entry),
        }
        above = addend.position;
    }
    let sum = sum.get_or_insert_with(|| m.identity());
    shift(sum, above);
    *sum
}

/// The same in the base 2.
#[inline(never)]
pub fn straus<M: Model>(m: &M, tables: &[&[M::Affine]], addends: &mut Addends) -> M::Point {
    interleave(m, tables, addends, |p, n| m.scale(p, Base::Two, n), |p, n, q| m.add_affine(p, n, q))
}

/// Wide tables for G and for 2^half·G, so that G's scalar needs no more doublings than a split one.
pub struct GeneratorTables<M: Model> {
    tables: [Few<M::Affine>; 2],
    half: usize,
}

impl<M: Model> GeneratorTables<M> {
    /// Tables of `bytes` in all.
    pub fn new(m: &M, g: &RawPoint, half: usize, bytes: usize) -> Self {
        let low = m.enter(g);
        let (mut high, more) = (m.lift(&low), TABULATED.min(bytes / (2 * size_of::<M::Affine>()) - 1));
        m.scale(&mut high, Base::Two, half as u32);
        let table = |p| {
            let mut table = Few::with_capacity(more + 1);
            table.push(p);
            m.odd_multiples_affine(&p, more, false, &mut table);
            table
        };
        Self { tables: [low, m.normalize(&[high])[0]].map(table), half }
    }
}

/// A multiple of the generator.
pub struct OfGenerator<'a, M: Model> {
    pub tables: &'a GeneratorTables<M>,
    pub scalar: &'a Signed,
}

/// P, 3P, 5P, … for each of some points.
type Tables<M> = SmallVec<[Few<<M as Model>::Affine>; 2]>;

/// Appends a table for each product. Several on words share one inversion.
#[inline(never)]
fn push_tables<M: Model>(m: &M, products: &[Product], tables: &mut Tables<M>) {
    products.iter().for_each(|product| tables.push(Few::from_slice(&[m.enter(product.point)])));
    let long = tables.iter_mut().zip(products).filter(|(_, product)| limbs::bit_length(&product.scalar.limbs) >= LONG);
    let long = long.map(|(table, _)| table);
    if M::ON_LANES || products.len() == 1 {
        return long.for_each(|table| m.odd_multiples_affine(&{ table[0] }, FRESH, false, table));
    }
    let (long, mut points) = (long.collect::<Vec<_>>(), Vec::new());
    long.iter().for_each(|table| points.extend_from_slice(&m.odd_multiples(&table[0], FRESH)[..FRESH]));
    long.into_iter().zip(m.normalize(&points).chunks(FRESH)).for_each(|(table, more)| table.extend_from_slice(more));
}

/// [`sum`], from the `tables` of the products.
#[inline(never)]
fn sum_from<M: Model>(
    m: &M,
    generator: Option<OfGenerator<M>>,
    products: &[Product],
    tables: &mut Tables<M>,
    glv: Option<&Endomorphism>,
) -> M::Point {
    let mut digits = Addends::default();
    let mut recode = |k: &Signed, table: usize, entries| digits.push_naf((&k.limbs, k.negative), 0, table, entries);
    for (i, Product { scalar, .. }) in products.iter().enumerate() {
        let entries = tables[i].len();
        match glv.and_then(|glv| Some((glv, glv.split(scalar)?))) {
            Some((glv, [plain, turned])) => {
                recode(&plain, i, entries);
                recode(&turned, tables.len(), entries);
                tables.push(tables[i].iter().map(glv.on(m)).collect());
            }
            None => recode(scalar, i, entries),
        }
    }
    let mut all: SmallVec<[_; 4]> = tables.iter().map(|table| &table[..]).collect();
    if let Some(OfGenerator { tables: wide, scalar }) = generator {
        for (table, half) in wide.tables.iter().zip(scalar.split_at(wide.half)) {
            recode(&half, all.len(), table.len());
            all.push(table);
        }
    }
    straus(m, &all, &mut digits)
}

/// The sum of up to a thousand products, and perhaps a multiple of the generator. `glv` is only for points of its subgroup.
#[inline(always)]
pub fn sum<M: Model>(
    m: &M,
    generator: Option<OfGenerator<M>>,
    products: &[Product],
    glv: Option<&Endomorphism>,
) -> M::Point {
    let mut tables = Tables::<M>::new();
    push_tables(m, products, &mut tables);
    sum_from(m, generator, products, &mut tables, glv)
}

/// Each product by itself, plus the multiple of the generator that `generator` may give for its row. They share their inversions.
#[inline(never)]
pub fn each<'a, M: Model>(
    m: &M,
    generator: impl Fn(usize) -> Option<OfGenerator<'a, M>>,
    products: &[Product],
    glv: Option<&Endomorphism>,
) -> Vec<RawPoint> {
    let (mut points, mut all, mut own) = (Vec::with_capacity(products.len()), Tables::<M>::new(), Tables::<M>::new());
    for products in products.chunks(SHARING) {
        push_tables(m, products, &mut all);
        for (product, table) in products.chunks(1).zip(all.drain(..)) {
            own.clear();
            own.push(table);
            let sum = sum_from(m, generator(points.len()), product, &mut own, glv);
            push(&mut points, &sum);
        }
    }
    leave_all(m, &points)
}

/// Σ 2^i·P_i, on a Weierstrass curve.
pub fn horner<M: Model>(m: &M, points: &[RawPoint]) -> M::Point {
    let mut sum = m.identity();
    for p in points.iter().rev() {
        if p.is_finite() { m.add_affine(&mut sum, 1, &m.enter(p)) } else { m.scale(&mut sum, Base::Two, 1) }
    }
    sum
}
