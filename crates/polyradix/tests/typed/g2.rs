//! G2 against PARI/GP.

use crate::kernels::on_each_kernel;
use crate::pari::pipe;
use crate::{assert_refused, integer, products_and_sums};
use num_bigint::{BigInt, Sign};
use polyradix::typed::{AffinePoint, Curve, Point};

const BN254: &str = "p = 21888242871839275222246405745257275088696311157297823662689037894645226208583;
    u = ffgen(Mod(1, p) * (x^2 + 1)); E = ellinit([0, 3 / (9 + u)]);";
const BLS12_381: &str = "z = -0xd201000000010000; p = (z - 1)^2 * (z^4 - z^2 + 1) / 3 + z;
    u = ffgen(Mod(1, p) * (x^2 + 1)); E = ellinit([0, 4 * (1 + u)]);";

/// The coordinates of the point that an expression gives.
fn evaluate<C: Curve>(curve: &str, expression: &str) -> [C::Coordinate; 2] {
    let script = format!(
        "{curve}\nP = {expression};\nif(#P == 1, P = [0, 0] * u);\n\
         for(i = 1, 2, print(polcoef(P[i].pol, 1) * 256^{} + polcoef(P[i].pol, 0)));\n",
        size_of::<C::Coordinate>() / 2
    );
    let printed = String::from_utf8(pipe("gp", &["-q", "-f"], script.as_bytes())).unwrap();
    let mut numbers = printed.lines().map(|line| line.parse::<BigInt>().unwrap().to_bytes_be().1);
    [(); 2].map(|()| {
        let (digits, mut coordinate) = (numbers.next().unwrap(), C::Coordinate::default());
        coordinate.as_mut()[size_of::<C::Coordinate>() - digits.len()..].copy_from_slice(&digits);
        coordinate
    })
}

fn products<C: Curve>(curve: &str) {
    products_and_sums::<C>(|p, k| {
        let [x, y] = [p.to_affine().x(), p.to_affine().y()].map(|c| {
            let [c1, c0] =
                <[_; 2]>::from(c.as_ref().split_at(c.as_ref().len() / 2)).map(|c| BigInt::from_bytes_be(Sign::Plus, c));
            format!("{c0} + {c1} * u")
        });
        let point = if p.is_identity().into() { "[0]".into() } else { format!("[{x}, {y}]") };
        let [x, y] = evaluate::<C>(curve, &format!("ellmul(E, {point}, {})", integer(k)));
        AffinePoint::from_coordinates(&x, &y).unwrap().into()
    });
}

/// `order` is a small factor of the cofactor.
fn membership<C: Curve>(curve: &str, order: u32) {
    let g = AffinePoint::<C>::generator();
    for p in [g, -g, AffinePoint::identity(), Point::<C>::hash_to_curve(b"abc", crate::DST).unwrap().to_affine()] {
        assert_eq!(
            [
                AffinePoint::from_bytes(&p.to_bytes()).unwrap(),
                AffinePoint::decode(p.to_uncompressed().as_ref()).unwrap()
            ],
            [p; 2]
        );
    }
    let small = format!("ellmul(E, random(E), ellcard(E) / {order}^valuation(ellcard(E), {order}))");
    for outside in ["random(E)", &small] {
        let [x, y] = evaluate::<C>(curve, outside);
        assert!(bool::from(AffinePoint::<C>::from_coordinates(&x, &y).is_none()));
        assert_refused(Point::<C>::decode(&[x.as_ref(), y.as_ref()].concat()), "not in its subgroup");
    }
    assert_refused(Point::<C>::decode(&[g.x().as_ref(), g.x().as_ref()].concat()), "not the encoding");
}

#[test]
fn of_bn254() {
    Point::<polyradix::bn254::Bn254G2>::check_definition().unwrap();
    on_each_kernel!(products::<polyradix::bn254::Bn254G2>(BN254));
    membership::<polyradix::bn254::Bn254G2>(BN254, 10069);
}

#[test]
fn of_bls12_381() {
    Point::<polyradix::bls12_381::Bls12_381G2>::check_definition().unwrap();
    on_each_kernel!(products::<polyradix::bls12_381::Bls12_381G2>(BLS12_381));
    membership::<polyradix::bls12_381::Bls12_381G2>(BLS12_381, 13);
}
