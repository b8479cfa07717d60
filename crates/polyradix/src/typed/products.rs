//! Products of typed points, in constant time for the points as for the scalars.

use super::backend::Backend;
use super::context::{OnWords, Spread, context};
use super::law::Law;
use super::{AffinePoint, Curve, Order, Point, Scalar};
use crate::Error;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::system::wipe::Work;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::formulas::point::X;
use polyradix_engine::formulas::{Arithmetic, Canonical};
use polyradix_engine::group::{Group, TABLE_ENTRIES};
use polyradix_engine::kernels::Wiped;
use polyradix_engine::limbs::Words;
use polyradix_engine::multiply::secret;
use polyradix_engine::multiply::table::{TableSize, WindowTable};
use polyradix_engine::multiply::{Trust, batch};
use polyradix_engine::policy::{self, LANE_ROWS, SECRET_GROWTH};
use polyradix_engine::signed::{Factor, Signed};
use subtle::ConditionallySelectable;

/// The terms of a sum that share their doublings. More would gain little, and their tables would leave the cache.
const SHARING: usize = 16;

/// The fewest and the most rows of a batch in one thread's piece.
const PIECE: PieceSize = PieceSize { least: 16, most: 256 };

/// `$body` with `$group` the fastest group for one point.
macro_rules! on_best_group {
    ($C:ty, $group:ident => $body:expr) => {
        'chosen: {
            if const { <<$C>::Backend>::HAS_LANES } {
                if let Some($group) = context::<$C>().spread().map(Arc::as_ref) {
                    let result = $body;
                    break 'chosen result;
                }
            }
            let $group = &*context::<$C>().words;
            $body
        }
    };
}

fn factor<C: Curve>(k: &Words) -> Factor<'_> {
    Factor { limbs: &k[..C::Order::GROUP.scalar_words()], bits: const { C::DEFINITION.order_bits() }, negative: false }
}

pub(super) fn work<C: Curve>() -> Work {
    Work::Typed(const { C::DEFINITION.degree() * C::DEFINITION.field_bits() })
}

/// Whether a point of the curve lies in the group. Every element of RFC 9496 does.
pub(super) fn is_in_group<C: Curve>(p: &AffinePoint<C>) -> bool {
    if const { !C::DEFINITION.has_cofactor() || C::DEFINITION.suite.is_of_rfc9496() } {
        return true;
    }
    let (context, group) = (context::<C>(), &*context::<C>().words);
    if let Some(has_odd_order) = context.has_odd_order(p) {
        return has_odd_order;
    }
    let enter = |p: AffinePoint<C>| context.law.enter(&Point::from(p).0);
    let product = match context.trust().endomorphism().and_then(|glv| Some((glv.beta(), glv.kernel()?))) {
        // This takes half the doublings (as Scott has it for BLS curves).
        Some((beta, [a, b])) => {
            let mut image = *p;
            image.0[X] = context.field().mul(&p.0[X], &context.field().import(beta));
            let times = |p: AffinePoint<C>, k: &Signed| {
                secret::times_public(group, &enter(if k.negative { -p } else { p }), &k.limbs)
            };
            let mut sum = times(*p, a);
            group.add(&mut sum, &times(image, b));
            sum
        }
        None => secret::product_of::<_, TABLE_ENTRIES>(
            group,
            &enter(*p),
            &[factor::<C>(&C::DEFINITION.order)],
            Trust::Nothing,
        ),
    };
    super::scalar::bit(Point::<C>(context.law.leave(&product)).is_identity())
}

impl<C: Curve> Point<C> {
    pub(super) fn times(&self, k: &Scalar<C::Order>) -> Self {
        let (law, trust) = (&context::<C>().law, context::<C>().trust());
        work::<C>().wiped(|| {
            let (p, k) = (law.enter(&self.0), k.words());
            Self(law.leave(&on_best_group!(C, group => {
                group.narrow(&secret::product_of::<_, TABLE_ENTRIES>(group, &group.widen(&p), &[factor::<C>(&k)], trust))
            })))
        })
    }

    /// k times the generator, from a table that is built at the fourth call and grows at the 256th.
    pub fn mul_by_generator(k: &Scalar<C::Order>) -> Self {
        let build = |bytes| Table::within(&Self::generator(), bytes);
        match context::<C>().generator_table.get(1, SECRET_GROWTH, Table::<C>::BUDGET, build) {
            Some(table) => table * k,
            None => Self::generator() * k,
        }
    }

    /// The sum of each point times its scalar, in constant time. The lists must be equally long.
    pub fn sum_of_products(points: &[Self], scalars: &[Scalar<C::Order>]) -> Result<Self, Error> {
        Error::check_lengths(points.len(), scalars.len())?;
        let parts = points.chunks(SHARING).zip(scalars.chunks(SHARING));
        Ok(work::<C>().wiped(|| parts.map(|(points, scalars)| Self::shared_doublings(points, scalars)).sum()))
    }

    fn shared_doublings(points: &[Self], scalars: &[Scalar<C::Order>]) -> Self {
        let (law, trust) = (&context::<C>().law, context::<C>().trust());
        // The identity has no table, so 0·G stands in for its term.
        let (mut entered, mut words) = (Wiped::with_capacity(points.len()), Wiped::with_capacity(points.len()));
        for (p, k) in points.iter().zip(scalars) {
            let is_identity = p.is_identity();
            entered.push(law.enter(&Self::conditional_select(p, &Self::generator(), is_identity).0));
            words.push(Scalar::conditional_select(k, &Scalar::ZERO, is_identity).words());
        }
        let factors: Vec<_> = words.iter().map(factor::<C>).collect();
        Self(law.leave(&on_best_group!(C, group => {
            group.narrow(&secret::sum_of_products(group, &Wiped::of(entered.iter().map(|p| group.widen(p))), &factors, trust))
        })))
    }
}

impl<C: Curve> AffinePoint<C> {
    /// Each point times one secret, in order, on this many threads; 0 is one for each core. The products share their inversions, and
    /// with AVX-512 IFMA eight run at once.
    pub fn mul_each(points: &[Self], k: &Scalar<C::Order>, threads: usize) -> Vec<Self> {
        let work = Work::Lanes(const { C::DEFINITION.field_bits() });
        let piece = |rows| Ok(work.wiped(|| Self::each_times(&points[rows], k)));
        in_rounds(Batch::of(points.len()), threads, PIECE, piece).expect("no piece fails")
    }

    fn each_times(points: &[Self], k: &Scalar<C::Order>) -> Vec<Self> {
        let (raw, k) = (Wiped::of(points.iter().map(|p| p.to_raw())), k.words());
        let (rows, scalars) = (raw.iter().collect::<Vec<_>>(), alloc::vec![factor::<C>(&k); points.len()]);
        let trust = context::<C>().trust();
        let mut products = 'chosen: {
            if const { C::Backend::HAS_LANES } {
                if let Some(lanes) = context::<C>().wide().filter(|_| points.len() >= LANE_ROWS) {
                    break 'chosen batch::products(lanes, &rows, &scalars, trust);
                }
            }
            on_best_group!(C, group => batch::products(group, &rows, &scalars, trust))
        };
        let affine = products.iter().map(Self::from_raw).collect();
        products.fill(Self::identity().to_raw());
        zeroize::optimization_barrier(&products[..]);
        affine
    }
}

/// A point with a table of up to 160 KiB for each 256 bits, which makes `&table * k` about four times as fast as `point * k`. Making it
/// takes as long as some twenty products. It is constant-time in the point too, cheap to clone, and wiped with its last clone.
///
/// ```
/// use polyradix::ed25519::{Point, Scalar, Table};
///
/// let h = Point::hash_to_curve(b"second generator", b"example.com commitments v1")?;
/// assert_eq!(&Table::new(&h) * Scalar::from(42), h * Scalar::from(42));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct Table<C: Curve>(Arc<Windows<C>>);

enum Windows<C: Curve> {
    OnWords(WindowTable<OnWords<C>>),
    Spread(WindowTable<Spread<C>>),
}

impl<C: Curve> Table<C> {
    const BUDGET: usize = policy::table_budget(C::DEFINITION.degree() * C::DEFINITION.field_bits());

    /// The table of P.
    pub fn new(p: &Point<C>) -> Self {
        Self::within(p, Self::BUDGET)
    }

    fn within(p: &Point<C>, bytes: usize) -> Self {
        let (context, size) = (context::<C>(), TableSize { bits: C::DEFINITION.order_bits(), bytes });
        work::<C>().wiped(|| {
            let p = p.to_affine().to_raw();
            if const { C::Backend::HAS_LANES } {
                if let Some(group) = context.spread() {
                    return Self(Arc::new(Windows::Spread(WindowTable::new(group.clone(), &p, context.trust(), size))));
                }
            }
            Self(Arc::new(Windows::OnWords(WindowTable::new(context.words.clone(), &p, context.trust(), size))))
        })
    }

    pub(super) fn times(&self, k: &Scalar<C::Order>) -> Point<C> {
        Work::Table(const { C::DEFINITION.degree() * C::DEFINITION.field_bits() }).wiped(|| {
            let k = k.words();
            Point(context::<C>().law.leave(&match &*self.0 {
                Windows::OnWords(table) => table.product(&[factor::<C>(&k)]),
                Windows::Spread(_) if const { !C::Backend::HAS_LANES } => unreachable!("there are no lanes"),
                Windows::Spread(table) => table.group().narrow(&table.product(&[factor::<C>(&k)])),
            }))
        })
    }
}

impl<C: Curve> fmt::Debug for Table<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Table(.. on {})", C::DEFINITION.name)
    }
}
