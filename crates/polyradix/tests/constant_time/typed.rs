//! Every operation of the typed curves, with a point, a scalar and a message that all come from the secret.

use crate::kernels::on_kernels;
use crate::signing::Job;
use polyradix::subtle::{ConditionallySelectable, ConstantTimeEq};
use polyradix::typed::{AffinePoint, Curve, Point, Scalar, Table};
use polyradix::{bls12_381, bn254, decaf448, ed25519, p256, p521, pallas, ristretto255, secp256k1};
use polyradix_engine::kernels::{Cpu, Tier};

fn point<C: Curve>(secret: &[u8]) -> Point<C> {
    Point::hash_to_curve(secret, b"tag").unwrap()
}

fn scalar<C: Curve>(secret: &[u8]) -> Scalar<C::Order> {
    Scalar::hash_to_scalar(secret, b"tag").unwrap()
}

fn product<C: Curve>(secret: &[u8]) -> Point<C> {
    point::<C>(secret) * scalar::<C>(secret)
}

fn group_law<C: Curve>(secret: &[u8]) -> Point<C> {
    let p = point::<C>(secret);
    let q = Point::from_bytes(&(p.double() - Point::generator()).to_bytes()).unwrap_or(p);
    let affine = Point::to_affine_batch(&[p, q, p + -p]);
    let read = AffinePoint::decode(affine[1].to_uncompressed().as_ref()).unwrap();
    Point::conditional_select(&(p + read), &-q, p.ct_eq(&q) | affine[2].is_identity())
}

fn scalars<C: Curve>(secret: &[u8]) -> Point<C> {
    let k = Scalar::from_bytes_reduced(secret) - scalar::<C>(secret);
    let mut all =
        [k, k.invert().unwrap_or(k), k.square().sqrt().unwrap_or(k), Scalar::decode(k.to_bytes().as_ref()).unwrap()];
    Scalar::batch_invert(&mut all);
    Point::generator() * all.iter().product::<Scalar<_>>()
}

fn sum<C: Curve>(secret: &[u8]) -> Point<C> {
    let (p, k) = (point::<C>(secret), scalar::<C>(secret));
    Point::sum_of_products(&[p, p + -p], &[k, -k]).unwrap()
}

fn table<C: Curve>(secret: &[u8]) -> Point<C> {
    Table::new(&point::<C>(secret)) * scalar::<C>(secret)
}

fn batch<C: Curve>(secret: &[u8]) -> Point<C> {
    AffinePoint::mul_each(&[point::<C>(secret).to_affine(); 4], &scalar::<C>(secret), 1)[3].into()
}

/// The product comes first.
pub fn jobs<C: Curve>(with_tables: bool) -> Vec<Job> {
    let job = |name: &'static str, work: fn(&[u8]) -> Point<C>| -> Job {
        (name.into(), Box::new(move |secret| work(secret).to_bytes().as_ref().to_vec()))
    };
    let mut jobs = vec![job("product", product), job("sum", sum), job("group law", group_law), job("scalars", scalars)];
    if with_tables {
        jobs.extend([job("table", table), job("batch", batch)]);
    }
    jobs
}

/// The controls, which must be flagged.
pub fn variable_time(secret: &[u8]) -> [Box<dyn Fn() + '_>; 2] {
    let (g, one) = (p256::Point::generator(), p256::Scalar::ONE);
    [
        Box::new(move || _ = std::hint::black_box(g.mul_vartime(&scalar::<p256::P256>(secret)))),
        Box::new(move || _ = std::hint::black_box(Point::sum_vartime(&[point::<p256::P256>(secret)], &[one], 1))),
    ]
}

/// A curve for each map, encoding and test for the subgroup, and one of each form on the other kernels.
pub fn all() -> Vec<(&'static str, Vec<Job>)> {
    on_kernels!(PortableP256, p256::P256, Cpu::new(Tier::Portable));
    on_kernels!(PortableRistretto, ristretto255::Ristretto255, Cpu::new(Tier::Portable));
    on_kernels!(TwinSecp256k1, secp256k1::Secp256k1, Cpu::twin());
    on_kernels!(TwinRistretto, ristretto255::Ristretto255, Cpu::twin());
    vec![
        ("p256", jobs::<p256::P256>(true)),
        ("p521", jobs::<p521::P521>(false)),
        ("secp256k1", jobs::<secp256k1::Secp256k1>(true)),
        ("pallas", jobs::<pallas::Pallas>(false)),
        ("ed25519", jobs::<ed25519::Ed25519>(true)),
        ("ristretto255", jobs::<ristretto255::Ristretto255>(true)),
        ("decaf448", jobs::<decaf448::Decaf448>(false)),
        ("bls12_381", jobs::<bls12_381::Bls12_381>(false)),
        ("G2 of bn254", jobs::<bn254::Bn254G2>(true)),
        ("G2 of bls12_381", jobs::<bls12_381::Bls12_381G2>(false)),
        ("portable p256", jobs::<PortableP256>(false)),
        ("portable ristretto255", jobs::<PortableRistretto>(false)),
        ("twin secp256k1", jobs::<TwinSecp256k1>(true)),
        ("twin ristretto255", jobs::<TwinRistretto>(false)),
    ]
}
