//! The encodings of typed points, in constant time. Only `encode` knows the flags: `decode` finds the points with the coordinate, and
//! keeps the one that is encoded as it was given. So no point has two encodings.

use super::context::{Elem, context};
use super::law::Law;
use super::{AffinePoint, ByteArray, Curve, Point};
use crate::encoding::libraries::{GNARK_COMPRESSED, zcash_flags};
use polyradix_engine::curve::secret::is_zero;
use polyradix_engine::formulas::{Arithmetic, Canonical};
use polyradix_engine::kernels::{HALF, SecretField, Select};
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::maps::Map;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// A tag, x, and perhaps y.
    Sec1,
    /// y little-endian, under the parity of x.
    Rfc8032,
    /// A field element, little-endian.
    Rfc9496,
    /// Those that the run-time curves of proof systems have too.
    Gnark,
    Zcash,
    Pasta,
}

pub(super) fn are_same(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).fold(0, |bits, (a, b)| bits | a ^ b) == 0
}

fn mask(bit: bool) -> u8 {
    limbs::mask(bit) as u8
}

/// Big-endian, with c1 before c0.
pub(super) fn write_coordinate<C: Curve>(words: &Words, bytes: &mut [u8]) {
    for (i, integer) in bytes.rchunks_mut(C::DEFINITION.field_bits().div_ceil(8)).enumerate() {
        limbs::write_be_bytes(&words[i * HALF..], integer);
    }
}

/// The inverse of that, reduced.
pub(super) fn read_coordinate<C: Curve>(bytes: &[u8]) -> Elem<C> {
    let mut in_turn = C::Coordinate::default();
    in_turn.as_mut().copy_from_slice(bytes);
    in_turn.as_mut().rotate_left(C::DEFINITION.field_bits().div_ceil(8));
    context::<C>().field().reduce_be_bytes(in_turn.as_ref())
}

/// Or the identity.
pub(super) fn is_on_curve<C: Curve>(p: &AffinePoint<C>) -> bool {
    let (law, f) = (&context::<C>().law, context::<C>().field());
    let [x, y, one] = f.lift([p.0[0], p.0[1], f.one()]);
    match law.edwards() {
        Some(curve) => is_zero(f.el(curve.a) * x.sqr() + y.sqr() - one - f.el(curve.d) * (x * y).sqr()),
        // Any other point with y = 0 has the order 2.
        None => is_zero(x) & is_zero(y) | !is_zero(y) & is_zero(law.weierstrass().cubic(x) - y.sqr()),
    }
}

/// The encoding of RFC 9496, which takes no inversion.
pub(super) fn encode_element<C: Curve, B: ByteArray>(p: &Point<C>) -> B {
    let (f, mut bytes) = (context::<C>().field(), B::default());
    let coordinates = core::array::from_fn(|slot| f.el(p.0.as_ref()[slot]));
    let s = match context::<C>().map() {
        Map::Ristretto(group) => group.encode(coordinates),
        Map::Decaf(group) => group.encode(coordinates),
        _ => unreachable!("the encoding goes with its map"),
    };
    limbs::write_be_bytes(&f.export(&s.v), bytes.as_mut());
    bytes.as_mut().reverse();
    bytes
}

/// Where the first coordinate starts, in an encoding that is turned big-endian.
fn start<C: Curve, B>() -> usize {
    size_of::<B>() - size_of::<C::Coordinate>() * if size_of::<B>() == size_of::<C::Compressed>() { 1 } else { 2 }
}

/// The length of a `B` says whether it is compressed.
pub(super) fn encode<C: Curve, B: ByteArray>(p: &AffinePoint<C>) -> B {
    let (encoding, width, f) = (C::DEFINITION.encoding, size_of::<C::Coordinate>(), context::<C>().field());
    if encoding == Encoding::Rfc9496 {
        return encode_element(&Point::from(*p));
    }
    let ([x, y], is_infinite) = (p.0.each_ref().map(|c| f.export(c)), p.is_infinite());
    let (mut array, is_compressed) = (B::default(), size_of::<B>() == size_of::<C::Compressed>());
    let (kept, dropped) = if encoding == Encoding::Rfc8032 { (&y, &x) } else { (&x, &y) };
    let (bytes, is_odd) = (array.as_mut(), dropped[0] as u8 & 1);
    for (place, coordinate) in bytes[start::<C, B>()..].chunks_mut(width).zip([kept, dropped]) {
        write_coordinate::<C>(coordinate, place);
    }
    match encoding {
        Encoding::Sec1 => bytes[0] = if is_compressed { 2 | is_odd } else { 4 } & !mask(is_infinite),
        Encoding::Gnark if !is_compressed => {}
        Encoding::Gnark | Encoding::Zcash => {
            let flags = if encoding == Encoding::Gnark { GNARK_COMPRESSED } else { zcash_flags(is_compressed) };
            let ([smaller, larger], is_larger) = (flags.finite, limbs::is_below(&f.export(&(-f.el(p.0[1])).v), &y));
            let finite = smaller ^ (smaller ^ larger) & mask(is_larger);
            bytes[0] |= finite ^ (finite ^ flags.identity.unwrap_or(0)) & mask(is_infinite);
        }
        _ => {
            bytes[0] |= is_odd << 7;
            bytes.reverse();
        }
    }
    array
}

/// The coordinates in an encoding, without its flags. A compressed one has only the first.
fn coordinates<C: Curve, B: ByteArray>(mut array: B) -> [Elem<C>; 2] {
    let (definition, width, bytes) = (C::DEFINITION, size_of::<C::Coordinate>(), array.as_mut());
    if matches!(definition.encoding, Encoding::Rfc8032 | Encoding::Rfc9496 | Encoding::Pasta) {
        bytes.reverse();
    }
    let first = start::<C, B>();
    bytes[first] &= u8::MAX >> (definition.field_bits().wrapping_neg() % 8);
    [first, bytes.len() - width].map(|start| read_coordinate::<C>(&bytes[start..][..width]))
}

/// A point of the curve, if the second result says so. It is not tested for the subgroup.
pub(super) fn decode<C: Curve, B: ByteArray>(bytes: &B) -> (AffinePoint<C>, bool) {
    let (law, f) = (&context::<C>().law, context::<C>().field());
    let ([kept, last], one) = (f.lift(coordinates::<C, B>(*bytes)), f.el(f.one()));
    if C::DEFINITION.encoding == Encoding::Rfc9496 {
        let (p, is_valid) = match context::<C>().map() {
            Map::Ristretto(group) => group.decode(kept),
            Map::Decaf(group) => group.decode(kept),
            _ => unreachable!("the encoding goes with its map"),
        };
        let mut canonical = B::default();
        limbs::write_be_bytes(&f.export(&kept.v), canonical.as_mut());
        canonical.as_mut().reverse();
        return (AffinePoint(p), is_valid & are_same(canonical.as_ref(), bytes.as_ref()));
    }
    let roots = &law.weierstrass().roots;
    let p = AffinePoint::<C>(match law.edwards() {
        Some(curve) => [roots.sqrt_ratio(one - kept.sqr(), f.el(curve.a) - f.el(curve.d) * kept.sqr()).value.v, kept.v],
        None if size_of::<B>() == size_of::<C::Compressed>() => {
            [kept.v, roots.sqrt_ratio(law.weierstrass().cubic(kept), one).value.v]
        }
        None => [kept.v, last.v],
    });
    let is_given = |p: &AffinePoint<C>| are_same(encode::<C, B>(p).as_ref(), bytes.as_ref());
    let (mut found, is_point) = (AffinePoint::identity(), is_on_curve(&p));
    let mut is_valid = is_given(&found);
    for candidate in [p, -p] {
        let is_this = is_point & is_given(&candidate);
        found.0.assign_if(&candidate.0, is_this);
        is_valid |= is_this;
    }
    (found, is_valid)
}
