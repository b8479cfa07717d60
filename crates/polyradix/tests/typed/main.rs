//! The typed curves against schoolbook arithmetic, the run-time curves, PARI/GP and the RFCs' vectors. `interop/` compares them with
//! other crates.

mod g2;
mod generic_map;
mod kernels;
mod named;
#[allow(dead_code)]
#[path = "../library/oracle.rs"]
mod oracle;
#[allow(dead_code)]
#[path = "../library/pari.rs"]
mod pari;
mod tiny;
mod vectors;
mod wallet;

use num_bigint::{BigInt, Sign};
use polyradix::Error;
use polyradix::typed::{Curve, Order, Point, Scalar};

const DST: &[u8] = b"polyradix tests";

fn random<O: Order>(rng: &mut fastrand::Rng) -> Scalar<O> {
    Scalar::generate_with(|bytes| {
        rng.fill(bytes);
        Ok(())
    })
    .unwrap()
}

/// Its value, whichever way round its curve writes it.
fn integer<O: Order>(k: &Scalar<O>) -> BigInt {
    let is_little_endian = Scalar::<O>::ONE.to_bytes().as_ref()[0] == 1;
    let read = if is_little_endian { BigInt::from_bytes_le } else { BigInt::from_bytes_be };
    read(Sign::Plus, k.to_bytes().as_ref())
}

/// Scalars at the ends of their range, and some others.
fn scalars<O: Order>(rng: &mut fastrand::Rng) -> [Scalar<O>; 8] {
    let [one, two] = [1, 2].map(Scalar::from);
    [Scalar::ZERO, one, two, -one, -two, two.invert().unwrap(), random(rng), random(rng)]
}

/// Every way to multiply and to sum agrees with `times`, on terms among which are the identity and P = ±Q.
fn products_and_sums<C: Curve>(times: impl Fn(&Point<C>, &Scalar<C::Order>) -> Point<C>) {
    let rng = &mut fastrand::Rng::with_seed(25);
    let p = Point::<C>::hash_to_curve(b"point", DST).unwrap();
    let (points, scalars) = ([p, p, Point::identity(), -p, p.double(), Point::generator(), p, p], scalars(rng));
    let products: Vec<_> = points.iter().zip(&scalars).map(|(p, k)| times(p, k)).collect();
    let table = polyradix::typed::Table::new(&p);
    for ((q, k), product) in points.iter().zip(&scalars).zip(&products) {
        assert_eq!([q * k, q.mul_vartime(k)], [*product; 2]);
        assert_eq!(&table * k, times(&p, k));
    }
    assert_eq!(Point::<C>::identity() * scalars[7], Point::identity());
    assert_eq!(Point::sum_of_products(&points, &scalars).unwrap(), products.iter().sum());
    assert_eq!(Point::sum_of_products(&[p, -p], &[scalars[7]; 2]).unwrap(), Point::identity());
    assert_eq!(Point::sum_of_products(&[p, p], &[scalars[7]; 2]).unwrap(), products[7].double());
    for count in [0, 1, 8, 40] {
        let (points, scalars) = (&points.repeat(5)[..count], &scalars.repeat(5)[..count]);
        assert_eq!(Point::sum_vartime(points, scalars, 1).unwrap(), products.iter().cycle().take(count).sum());
    }
    let affine = Point::to_affine_batch(&points[1..6]);
    let batch = polyradix::typed::AffinePoint::mul_each(&affine, &scalars[7], 1);
    assert_eq!(batch, points[1..6].iter().map(|p| times(p, &scalars[7]).to_affine()).collect::<Vec<_>>());
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

/// A file of `shared/vectors`, if they are at hand.
fn vectors(path: &str) -> Option<serde_json::Value> {
    let folder =
        std::env::var("POLYRADIX_SHARED").inspect_err(|_| eprintln!("skipped: POLYRADIX_SHARED is unset")).ok()?;
    Some(std::fs::read_to_string(format!("{folder}/vectors/{path}.json")).unwrap().parse().unwrap())
}
