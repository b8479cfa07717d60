//! Sums of 2^16 terms as a prover has them: in arkworks' own slices, and in G2.

use crate::harness::work;
use crate::peers::{self, Sum};
use crate::race::{Pace, Race};
use crate::report::Cells;
use ark_ec::VariableBaseMSM;
use polyradix::arkworks::{self, SupportedAffine};
use polyradix::typed::{AffinePoint, Curve, Point, Scalar};
use polyradix::{bls12_381, bn254};

const TERMS: usize = 1 << 16;
const PACE: Pace = Pace { rounds: 5, calls: 1, items: TERMS };

struct Terms<C: Curve> {
    points: Vec<AffinePoint<C>>,
    scalars: Vec<Scalar<C::Order>>,
    /// From the points' logarithms.
    sum: Point<C>,
}

impl<C: Curve> Terms<C> {
    /// Each point is the one before plus one of a few others, since 2^16 products would take longer than the race.
    fn new(round: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(round as u64);
        let mut random = || Scalar::<C::Order>::from_bytes_reduced(&[0; 64].map(|_| rng.u8(..)));
        let steps = [(); 64].map(|()| random()).map(|d| (d, Point::<C>::generator() * d));
        let scalars: Vec<_> = (0..TERMS).map(|_| random()).collect();
        let (mut points, (mut logarithm, mut point), mut total) = (Vec::new(), steps[0], Scalar::ZERO);
        for k in &scalars {
            let step = steps[rng.usize(..steps.len())];
            (logarithm, point) = (logarithm + step.0, point + step.1);
            total += k * logarithm;
            points.push(point);
        }
        Self { points: Point::to_affine_batch(&points), scalars, sum: Point::generator() * total }
    }

    /// Uncompressed points and little-endian scalars.
    fn bytes(&self) -> [Vec<u8>; 2] {
        [
            self.points.iter().flat_map(|p| p.to_uncompressed().as_ref().to_vec()).collect(),
            self.scalars.iter().flat_map(|k| k.to_bytes().as_ref().to_vec()).collect(),
        ]
    }
}

type Peer = (&'static str, fn(&str, &[u8], &[u8]) -> Sum);

fn in_g2<C: Curve>(curve: &str, peers: &[Peer]) -> Cells {
    let all: Vec<_> = (0..PACE.rounds).map(Terms::<C>::new).collect();
    let ours = |round: usize| {
        AffinePoint::sum_vartime(&all[round].points, &all[round].scalars, 1).unwrap().to_affine().to_uncompressed()
    };
    let expected = all[0].sum.to_affine().to_uncompressed();
    assert_eq!(ours(0), expected);
    let loaded = |&(name, load): &Peer| {
        let sums: Vec<_> =
            all.iter().map(Terms::bytes).map(|[points, scalars]| load(curve, &points, &scalars)).collect();
        assert_eq!(sums[0](), expected.as_ref(), "{name}");
        (name, work(move |round| sums[round]()))
    };
    Race {
        curve,
        job: "sum of 2^16 in G2, a term",
        pace: PACE,
        ours: work(ours),
        peers: peers.iter().map(loaded).collect(),
    }
    .run()
}

fn in_slices_of_arkworks<A>(curve: &str) -> Cells
where
    A: SupportedAffine + From<AffinePoint<A::Typed>>,
    A::ScalarField: From<Scalar<<A::Typed as Curve>::Order>>,
{
    let all: Vec<_> = (0..PACE.rounds).map(Terms::<A::Typed>::new).collect();
    let points: Vec<Vec<A>> = all.iter().map(|terms| terms.points.iter().map(|&p| p.into()).collect()).collect();
    let scalars: Vec<Vec<A::ScalarField>> =
        all.iter().map(|terms| terms.scalars.iter().map(|&k| k.into()).collect()).collect();
    let ours = |round: usize| arkworks::sum_vartime(&points[round], &scalars[round], 1).unwrap();
    let theirs = |round: usize| A::Group::msm(&points[round], &scalars[round]).unwrap();
    assert_eq!([ours(0), theirs(0)], [A::from(all[0].sum.to_affine()).into_group(); 2]);
    let (job, peers) = ("sum of 2^16 from arkworks' slices, a term", vec![("arkworks", work(theirs))]);
    Race { curve, job, pace: PACE, ours: work(ours), peers }.run()
}

pub fn cells(curve: &str) -> Vec<Cells> {
    let (gnark, halo2curves): (Peer, Peer) =
        (("gnark-crypto", peers::gnark::g2_sum), ("halo2curves", peers::halo2curves::g2_sum));
    match curve {
        "BN254" => vec![
            in_slices_of_arkworks::<ark_bn254::G1Affine>(curve),
            in_g2::<bn254::Bn254G2>(curve, &[gnark, halo2curves]),
        ],
        _ => vec![
            in_slices_of_arkworks::<ark_bls12_381::G1Affine>(curve),
            in_g2::<bls12_381::Bls12_381G2>(curve, &[gnark, halo2curves, ("blst", peers::blst::g2_sum)]),
        ],
    }
}
