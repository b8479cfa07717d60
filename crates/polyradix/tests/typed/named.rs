//! Each named curve against its run-time namesake, which other tests compare with PARI/GP, and its scalars against big integers.

use crate::kernels::on_each_kernel;
use crate::{DST, assert_refused, integer, products_and_sums, random, scalars};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use polyradix::typed::{AffinePoint, Curve, Order, Point, Scalar};
use zeroize::Zeroize;

fn untyped<C: Curve>(curve: &polyradix::Curve, p: &Point<C>) -> polyradix::Point {
    if p.is_identity().into() { curve.identity() } else { curve.decode_point(p.to_bytes().as_ref()).unwrap() }
}

fn products<C: Curve>(name: &str) {
    let curve = polyradix::Curve::named(name).unwrap();
    products_and_sums::<C>(|p, k| {
        let product = untyped(&curve, p).mul_vartime(&integer(k).to_string().parse().unwrap());
        Point::decode(&product.to_compressed_bytes().unwrap()).unwrap()
    });
}

fn points<C: Curve>(name: &str) {
    let (curve, rng) = (polyradix::Curve::named(name).unwrap(), &mut fastrand::Rng::with_seed(1));
    Point::<C>::check_definition().unwrap();
    let (g, p) = (Point::<C>::generator(), Point::<C>::hash_to_curve(b"abc", DST).unwrap());
    assert_eq!(untyped(&curve, &g), curve.generator().unwrap());
    assert_eq!(untyped(&curve, &p), curve.hash_to_curve(b"abc", DST).unwrap());
    assert_eq!(
        untyped(&curve, &Point::<C>::encode_to_curve(b"abc", DST).unwrap()),
        curve.encode_to_curve(b"abc", DST).unwrap()
    );
    assert_eq!(Point::<C>::hash_suite(), curve.hash_suite().unwrap());
    let hashed = integer(&Scalar::<C::Order>::hash_to_scalar(b"abc", DST).unwrap());
    assert_eq!(hashed, BigInt::from_bytes_be(Sign::Plus, &curve.hash_to_scalar(b"abc", DST).unwrap().to_be_bytes()));

    let points = [Point::identity(), g, p, -p, p.double() - p];
    for (a, b) in points.iter().flat_map(|a| points.iter().map(move |b| (a, b))) {
        let sum = untyped(&curve, a).add_vartime(&untyped(&curve, b)).unwrap();
        assert_eq!((untyped(&curve, &(a + b)), a == b), (sum, untyped(&curve, a) == untyped(&curve, b)));
    }
    for p in points {
        let affine = p.to_affine();
        assert_eq!(Point::from_bytes(&p.to_bytes()).unwrap(), p);
        assert_eq!(AffinePoint::from_uncompressed(&affine.to_uncompressed()).unwrap(), affine);
        assert_eq!(Point::decode(&untyped(&curve, &p).to_bytes().unwrap()).unwrap(), p);
    }
    // The generator gets its table on the way.
    for k in (0..20).map(|_| random(rng)) {
        assert_eq!(Point::mul_by_generator(&k), g * k);
    }

    // With one bit changed, an encoding is taken just if the run-time curve finds a point of the subgroup in it.
    let length = size_of::<C::Compressed>();
    for bit in (0..16).chain(8 * length - 16..8 * length) {
        let mut bytes = p.to_bytes();
        bytes.as_mut()[bit / 8] ^= 1 << (bit % 8);
        let expected = curve.decode_point(bytes.as_ref()).and_then(polyradix::Point::into_subgroup).ok();
        assert_eq!(Point::<C>::from_bytes(&bytes).into_option().map(|p| untyped(&curve, &p)), expected);
        assert_eq!(Point::<C>::decode(bytes.as_ref()).is_ok(), expected.is_some());
    }
    assert_refused(Point::<C>::decode(&vec![0xff; length]), "not the encoding");
    assert_refused(Point::<C>::decode(&[2; 5]), "bytes, not 5");
    assert_refused(Point::<C>::hash_to_curve(b"abc", b""), "tag is empty");
    assert_refused(Point::<C>::from_uniform_bytes(&[0; 5]), "uniform bytes, not 5");
    assert_refused(Point::sum_of_products(&[g], &[]), "1 points and 0 scalars");
    assert_refused(Point::sum_vartime(&[g], &[], 1), "1 points and 0 scalars");
    let mut wiped = p;
    wiped.zeroize();
    assert_eq!(wiped, Point::identity());
}

fn integers<O: Order>(name: &str) {
    let n: BigInt = polyradix::Curve::named(name).unwrap().order().unwrap().to_string().parse().unwrap();
    let rng = &mut fastrand::Rng::with_seed(2);
    let all = scalars::<O>(rng);
    for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        let [x, y] = [a, b].map(integer);
        assert_eq!([a + b, a - b, a * b].each_ref().map(integer), [&x + &y, &x - &y, &x * &y].map(|c| c.mod_floor(&n)));
        assert_eq!(a == b, x == y);
    }
    let mut inverses = all;
    Scalar::batch_invert(&mut inverses);
    for (k, inverse) in all.iter().zip(&inverses) {
        let x = integer(k);
        assert_eq!(k.invert().into_option().as_ref().map(integer), x.modinv(&n));
        assert_eq!(integer(inverse), x.modinv(&n).unwrap_or_default());
        assert_eq!(bool::from(k.is_odd()), x.is_odd());
        assert_eq!(Scalar::decode(k.to_bytes().as_ref()).unwrap(), *k);
        assert_eq!(
            k.sqrt().into_option().map(|root| root.square()),
            (x.modpow(&(&n >> 1), &n).bits() <= 1).then_some(*k)
        );
    }
    let is_little_endian = Scalar::<O>::ONE.to_bytes().as_ref()[0] == 1;
    for length in [0, 1, 64, 65, 200] {
        let bytes: Vec<_> = (0..length).map(|_| rng.u8(..)).collect();
        let read = if is_little_endian { BigInt::from_bytes_le } else { BigInt::from_bytes_be };
        assert_eq!(integer(&Scalar::<O>::from_bytes_reduced(&bytes)), read(Sign::Plus, &bytes) % &n);
    }
    // n − 1 is even, so this is n.
    let mut order = (-Scalar::<O>::ONE).to_bytes();
    order.as_mut()[if is_little_endian { 0 } else { size_of::<O::Bytes>() - 1 }] |= 1;
    assert!(bool::from(Scalar::<O>::from_bytes(&order).is_none()));
    assert_refused(Scalar::<O>::decode(order.as_ref()), "not below the order");
    assert_refused(Scalar::<O>::decode(&[1]), "bytes, not 1");
    assert_refused(Scalar::<O>::generate_with(|_| Ok(())), "never make a scalar");
    assert!(format!("{:?}", all[7]).starts_with("Scalar(.. on"));
}

/// A curve that is marked stands for its field and form on the other kernels too.
macro_rules! curves {
    ($($module:ident $Curve:ident $name:literal $($each:ident)?,)*) => {$(
        #[test]
        fn $module() {
            type Named = polyradix::$module::$Curve;
            points::<Named>($name);
            integers::<Named>($name);
            curves!(@ $name $($each)?);
        }
    )*};
    (@ $name:literal) => { products::<Named>($name) };
    (@ $name:literal everywhere) => { on_each_kernel!(products::<Named>($name)) };
}

curves! {
    p256 P256 "P-256" everywhere,
    p384 P384 "P-384" everywhere,
    p521 P521 "P-521" everywhere,
    secp256k1 Secp256k1 "secp256k1" everywhere,
    sm2 Sm2 "SM2",
    brainpool_p256r1 BrainpoolP256r1 "brainpoolP256r1" everywhere,
    ed25519 Ed25519 "Ed25519",
    ristretto255 Ristretto255 "ristretto255" everywhere,
    ed448 Ed448 "Ed448",
    decaf448 Decaf448 "decaf448" everywhere,
    bn254 Bn254 "BN254",
    bls12_381 Bls12_381 "BLS12-381" everywhere,
    pallas Pallas "Pallas",
    vesta Vesta "Vesta",
}
