//! Known answers from the library, for the test that goes with the code.

use crate::group::PrimeSubgroup;
use crate::unit::initializer;
use num_bigint::{BigInt, BigUint};
use polyradix::{Point, internal};

pub fn big_endian(x: &BigUint, length: usize) -> Vec<u8> {
    let bytes = x.to_bytes_be();
    [vec![0; length - bytes.len()], bytes].concat()
}

/// x‖y, with zeros for the point at infinity.
pub fn encoded(group: &PrimeSubgroup, p: &Point) -> Vec<u8> {
    p.x().zip(p.y()).map_or(vec![0; 2 * group.field_bytes()], |(x, y)| [x, y].concat())
}

fn scalars(group: &PrimeSubgroup) -> Vec<(&'static str, BigInt)> {
    let (n, mut rng) = (&group.order, fastrand::Rng::with_seed(1));
    let all_ones = (BigInt::from(1) << (8 * group.scalar_bytes())) - 1u32;
    let mut random =
        || BigInt::from(BigUint::from_bytes_be(&Vec::from_iter((0..group.scalar_bytes()).map(|_| rng.u8(..)))));
    let mut scalars = vec![("0", 0.into()), ("1", 1.into()), ("2", 2.into()), ("the order", n.clone())];
    scalars.extend([("the order - 1", n - 1u32), ("the order + 1", (n + 1u32) & &all_ones), ("every bit", all_ones)]);
    // The last addition of a signed window or a NAF meets equal points at the order less twice some digit.
    let near_order = (1..32u32).step_by(2).map(|digit| (n - 2 * digit, BigInt::from(digit)));
    let doubles =
        near_order.filter(|(k, digit)| *k > BigInt::ZERO && (k + digit).trailing_zeros() > Some(digit.bits()));
    scalars.extend(doubles.map(|(k, _)| ("the order less twice a digit", k)));
    scalars.extend([("random", random()), ("random", random())]);
    scalars
}

/// Encodings that are no point of the group.
pub fn strangers(group: &PrimeSubgroup) -> Vec<(&'static str, Vec<u8>)> {
    let (length, generator) = (group.field_bytes(), encoded(group, &group.generator));
    let is_member = |bytes: &[u8]| {
        let [x, y] =
            [&bytes[..length], &bytes[length..]].map(|c| polyradix::Scalar::from_be_bytes(c).expect("it is short"));
        group.curve.point(&x, &y).is_ok_and(|p| PrimeSubgroup::times(&p, &group.order).is_identity())
    };
    let mut altered = generator.clone();
    altered[2 * length - 1] ^= 1;
    let mut strangers =
        vec![("zeros", vec![0; 2 * length]), ("an altered y", altered), ("every bit", vec![0xff; 2 * length])];
    let unreduced = BigUint::from_bytes_be(&generator[..length]) + group.equation.field_size();
    if unreduced.bits() <= 8 * length as u64 {
        strangers.push(("an unreduced x", [&big_endian(&unreduced, length), &generator[length..]].concat()));
    }
    for p in internal::sample_points(&group.curve) {
        let small = PrimeSubgroup::times(&p, &group.order);
        strangers.extend([
            ("outside the subgroup", encoded(group, &p)),
            ("an order that divides the cofactor", encoded(group, &small)),
        ]);
    }
    let mut seen = std::collections::BTreeSet::new();
    strangers.retain(|(_, bytes)| !is_member(bytes) && seen.insert(bytes.clone()));
    strangers
}

/// The rows of the C array: a scalar, a point unless it is fixed, the product, and the status.
pub fn rows(group: &PrimeSubgroup, is_fixed: bool) -> String {
    let row = |name: &str, k: &BigInt, point: &[u8], product: &[u8], status: i32| {
        let k = big_endian(k.magnitude(), group.scalar_bytes());
        let fields = [Some(&k[..]), (!is_fixed).then_some(point), Some(product)].into_iter().flatten();
        let array = |bytes: &[u8]| format!("{},\n     ", initializer(bytes, "      "));
        format!("    /* {name} */\n    {{{}{status}}},\n", fields.map(array).collect::<String>())
    };
    let (mut rows, mut p) = (String::new(), group.generator.clone());
    for (name, k) in scalars(group) {
        let product = PrimeSubgroup::times(&p, &k);
        rows += &row(
            &format!("k: {name}"),
            &k,
            &encoded(group, &p),
            &encoded(group, &product),
            product.is_identity().into(),
        );
        if !is_fixed && !product.is_identity() {
            p = product;
        }
    }
    for (name, point) in strangers(group).iter().filter(|_| !is_fixed) {
        rows += &row(&format!("point: {name}"), &1.into(), point, &vec![0; point.len()], -1);
    }
    rows
}
