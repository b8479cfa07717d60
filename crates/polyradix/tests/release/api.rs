//! Every public item with its type, and every trait that it implements. The compiler makes most of these checks.

#![allow(clippy::type_complexity)]

use polyradix::{
    CompiledScalar, Curve, Encoding, Error, FixedBase, Hash, Method, Model, Multiplier, Point, PublicKey, Recoding,
    Scalar, Scheme, SecretKey, SecretScalar, SharedSecret, verify_batch,
};
use std::fmt::{Debug, Display, LowerHex};
use std::hash::Hash as Hashable;
use std::ops::Neg;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

type Result<T> = std::result::Result<T, Error>;

macro_rules! functions {
    ($($function:expr => $Type:ty;)*) => {$(const _: $Type = $function;)*};
}

functions! {
    Curve::all => fn() -> Vec<Curve>;
    Curve::named => fn(&str) -> Result<Curve>;
    Curve::from_json => fn(&str) -> Result<Curve>;
    Curve::decode => fn(&[u8]) -> Result<Curve>;
    Curve::to_json => fn(&Curve) -> String;
    Curve::name => fn(&Curve) -> &str;
    Curve::field_bits => fn(&Curve) -> usize;
    Curve::generator => fn(&Curve) -> Result<Point>;
    Curve::order => fn(&Curve) -> Option<Scalar>;
    Curve::cofactor => fn(&Curve) -> Option<Scalar>;
    Curve::identity => fn(&Curve) -> Point;
    Curve::point => fn(&Curve, &Scalar, &Scalar) -> Result<Point>;
    Curve::decode_point => fn(&Curve, &[u8]) -> Result<Point>;
    Curve::parse_point => fn(&Curve, &str) -> Result<Point>;
    Curve::multiplier => fn(&Curve, &Method, Option<Model>) -> Result<Multiplier>;
    Curve::multipliers => fn(&Curve) -> Vec<Multiplier>;
    Curve::double_mul_vartime => fn(&Curve, &Scalar, &Scalar, &Point) -> Result<Point>;
    Curve::sum_vartime => fn(&Curve, &[Point], &[Scalar], usize) -> Result<Point>;

    Point::curve => fn(&Point) -> &Curve;
    Point::is_identity => fn(&Point) -> bool;
    Point::x => fn(&Point) -> Option<Vec<u8>>;
    Point::y => fn(&Point) -> Option<Vec<u8>>;
    Point::add_vartime => fn(&Point, &Point) -> Result<Point>;
    Point::mul => fn(&Point, &SecretScalar) -> Point;
    Point::mul_vartime => fn(&Point, &Scalar) -> Point;
    Point::to_bytes => fn(&Point) -> Result<Vec<u8>>;
    Point::to_compressed_bytes => fn(&Point) -> Result<Vec<u8>>;
    Point::is_in_subgroup => fn(&Point) -> Result<bool>;
    Point::clear_cofactor => fn(&Point) -> Result<Point>;
    |p| -p => fn(&Point) -> Point;

    Scalar::from_be_bytes => fn(&[u8]) -> Result<Scalar>;
    Scalar::from_hex => fn(&str) -> Result<Scalar>;
    Scalar::to_be_bytes => fn(&Scalar) -> Vec<u8>;
    Scalar::is_negative => fn(&Scalar) -> bool;
    SecretScalar::from_be_bytes => fn(&[u8]) -> Result<SecretScalar>;

    Method::recode_vartime => fn(&Method, &Scalar) -> Result<Recoding>;
    Recoding::value => fn(&Recoding) -> Scalar;
    Recoding::additions => fn(&Recoding) -> usize;
    Recoding::frobenius_maps => fn(&Recoding) -> usize;
    Recoding::multiplications_by => fn(&Recoding, u32) -> usize;

    Multiplier::method => fn(&Multiplier) -> Method;
    Multiplier::model => fn(&Multiplier) -> Model;
    Multiplier::with_threads => fn(Multiplier, usize) -> Multiplier;
    Multiplier::recode_vartime => fn(&Multiplier, &Scalar) -> Result<Recoding>;
    Multiplier::mul_vartime => fn(&Multiplier, &Point, &Scalar) -> Result<Point>;
    Multiplier::mul_batch_vartime => fn(&Multiplier, &[(Point, Scalar)]) -> Result<Vec<Point>>;
    Multiplier::mul_points_vartime => fn(&Multiplier, &[Point], &Scalar) -> Result<Vec<Point>>;
    Multiplier::compile_vartime => fn(&Multiplier, &Scalar) -> Result<CompiledScalar>;
    Multiplier::precompute => fn(&Multiplier, &Point) -> Result<FixedBase>;
    CompiledScalar::mul_vartime => fn(&CompiledScalar, &Point) -> Result<Point>;
    CompiledScalar::mul_batch_vartime => fn(&CompiledScalar, &[Point]) -> Result<Vec<Point>>;

    FixedBase::with_width => fn(&Point, u32) -> Result<FixedBase>;
    FixedBase::within_bytes => fn(&Point, usize) -> Result<FixedBase>;
    FixedBase::with_threads => fn(FixedBase, usize) -> FixedBase;
    FixedBase::point => fn(&FixedBase) -> &Point;
    FixedBase::method => fn(&FixedBase) -> Method;
    FixedBase::bytes => fn(&FixedBase) -> usize;
    FixedBase::mul => fn(&FixedBase, &SecretScalar) -> Point;
    FixedBase::mul_vartime => fn(&FixedBase, &Scalar) -> Result<Point>;
    FixedBase::mul_batch_vartime => fn(&FixedBase, &[Scalar]) -> Result<Vec<Point>>;

    PublicKey::new => fn(Point) -> Result<PublicKey>;
    PublicKey::decode => fn(&[u8]) -> Result<PublicKey>;
    PublicKey::point => fn(&PublicKey) -> &Point;
    PublicKey::curve => fn(&PublicKey) -> &Curve;
    PublicKey::prepared => fn(&PublicKey) -> PublicKey;
    PublicKey::to_der => fn(&PublicKey) -> Result<Vec<u8>>;
    PublicKey::to_pem => fn(&PublicKey) -> Result<String>;
    PublicKey::verify => fn(&PublicKey, &[u8], &[u8], &Scheme) -> Result<()>;
    PublicKey::verify_reader => fn(&PublicKey, Box<dyn std::io::Read>, &[u8], &Scheme) -> Result<()>;
    verify_batch => fn(&[(&PublicKey, &[u8], &[u8])], &Scheme, usize) -> Result<Vec<Result<()>>>;

    SecretKey::from_bytes => fn(&Curve, &[u8]) -> Result<SecretKey>;
    SecretKey::decode => fn(&[u8]) -> Result<SecretKey>;
    SecretKey::curve => fn(&SecretKey) -> &Curve;
    SecretKey::public_key => fn(&SecretKey) -> PublicKey;
    SecretKey::ecdh => fn(&SecretKey, &PublicKey) -> Result<SharedSecret>;
    SecretKey::ecdh_cofactor => fn(&SecretKey, &PublicKey) -> Result<SharedSecret>;
    SharedSecret::as_bytes => fn(&SharedSecret) -> &[u8];

    Scheme::with_hash => fn(Scheme, Hash) -> Scheme;
    Scheme::with_encoding => fn(Scheme, Encoding) -> Scheme;
    Scheme::with_context => fn(Scheme, &[u8]) -> Scheme;
    Scheme::with_prehash => fn(Scheme) -> Scheme;
    Scheme::with_digest_given => fn(Scheme) -> Scheme;
}

macro_rules! traits {
    ($([$($Type:ty),*]: [$($bounds:tt)*];)*) => {$(
        const _: () = {
            const fn check<T: Debug + Send + Sync + Unpin + 'static + $($bounds)*>() {}
            $(check::<$Type>();)*
        };
    )*};
}

traits! {
    [Multiplier, FixedBase, CompiledScalar, SecretKey, SecretScalar]: [Clone];
    [Curve, PublicKey, Recoding, Scheme]: [Clone + Eq];
    [Point, Scalar]: [Clone + Eq + Hashable + Display + Neg<Output = T>];
    [Scalar]: [Ord + LowerHex + From<i32> + From<u32> + From<i64> + From<u64> + From<i128> + From<u128>];
    [Scalar, Method, Model, Hash]: [Clone + Eq + Hashable + Display + FromStr<Err = Error>];
    [Model, Hash, Encoding]: [Copy + Eq + Hashable];
    [Method, Hash, Encoding, Scheme]: [Default];
    [Recoding]: [Display];
    [Error]: [Clone + Eq + std::error::Error];
    [Scalar, SecretScalar, SharedSecret, Method, Model, Recoding]: [UnwindSafe + RefUnwindSafe];
    [Hash, Encoding, Scheme, Error]: [UnwindSafe + RefUnwindSafe];
}

#[test]
fn the_encodings_keep_their_default() {
    assert_eq!([Encoding::Any, Encoding::Der, Encoding::Raw].map(|e| e == Encoding::default()), [true, false, false]);
}

#[test]
fn each_fault_keeps_its_kind_of_error() {
    let (curve, other) = (Curve::named("P-192").unwrap(), Curve::named("P-224").unwrap());
    let (g, scheme) = (curve.generator().unwrap(), Scheme::default());
    let key = PublicKey::new(g.clone()).unwrap();
    let folder = std::fs::File::open(".").unwrap();
    macro_rules! kinds {
        ($($result:expr => $Kind:ident,)*) => {$(
            let error = $result.unwrap_err();
            let Error::$Kind(message) = error.clone() else { panic!("{error:?} is not {}", stringify!($Kind)) };
            assert_eq!(Error::$Kind(String::from(&message)), error);
        )*};
    }
    kinds! {
        "one".parse::<Scalar>() => Number,
        Curve::named("none") => Curve,
        curve.point(&1.into(), &1.into()) => Point,
        "none".parse::<Method>() => Method,
        Scalar::from_be_bytes(&[1; 2049]) => Limit,
        PublicKey::new(curve.identity()) => Key,
        key.verify(b"", b"", &scheme) => Signature,
        key.verify(b"", &[1; 48], &scheme) => Invalid,
        key.verify_reader(folder, &[1; 48], &scheme) => Read,
        curve.sum_vartime(&[], &[1.into()], 1) => LengthMismatch,
    }
    assert_eq!(g.add_vartime(&other.identity()), Err(Error::CurveMismatch));
}
