import ecdsa
import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import P256, SAMPLE, TOY, G, scalars, toy_add, toy_points

from polyradix import Curve, FixedBase, LimitError

PEERS = {
    "P-192": ecdsa.NIST192p,
    "P-256": ecdsa.NIST256p,
    "P-521": ecdsa.NIST521p,
    "secp160r1": ecdsa.SECP160r1,
    "secp256k1": ecdsa.SECP256k1,
    "brainpoolP256r1": ecdsa.BRAINPOOLP256r1,
    "Ed25519": ecdsa.Ed25519,
    "Ed448": ecdsa.Ed448,
}


@pytest.mark.parametrize("name", SAMPLE)
@given(st.data())
def test_group_laws(name, data):
    curve = Curve(name)
    a, b, c = (data.draw(scalars(curve)) for _ in range(3))
    p, q, r = (k * curve.generator for k in (a, b, c))
    assert p + q == q + p == (a + b) * curve.generator
    assert (p + q) + r == p + (q + r)
    assert p + curve.identity == p
    assert (p - p).is_identity() and p - q == p + -q
    assert c * (p + q) == c * p + q * c
    assert b * p == p.mul_vartime(b) == (a * b) * curve.generator
    assert hash(p + q) == hash(q + p)
    assert curve.point(p.x, p.y) == curve.decode_point(p.to_bytes()) == p
    assert curve.decode_point(p.to_bytes(compressed=True)) == p


@pytest.mark.parametrize("name", PEERS)
@given(st.data())
def test_products_and_encodings_agree_with_ecdsa(name, data):
    curve, peer = Curve(name), PEERS[name]
    a, b = data.draw(st.integers(1, peer.order - 1)), data.draw(scalars(curve))
    ours, theirs = b * (a * curve.generator), peer.generator * (a * b % peer.order)
    if b % peer.order == 0:
        assert ours == curve.identity
        return
    assert (ours.x, ours.y) == (theirs.x(), theirs.y())
    assert ours.to_bytes() == bytes(theirs.to_bytes("uncompressed"))
    assert ours.to_bytes(compressed=True) == bytes(theirs.to_bytes("compressed"))


def test_every_point_of_a_tiny_curve_agrees_with_affine_arithmetic():
    def lift(p):
        return TOY.point(*p) if p else TOY.identity

    points = toy_points()
    assert len({lift(p) for p in points}) == 100
    for p in points:
        assert [lift(p) + lift(q) for q in points] == [lift(toy_add(p, q)) for q in points]
        multiple, point = None, lift(p)
        for k in range(100):
            expected = lift(multiple)
            assert k * point == (k - 100) * point == (k + 100**9) * point == point.mul_vartime(k - 300) == expected
            multiple = toy_add(multiple, p)


def test_a_huge_scalar_is_reduced_by_the_number_of_points_and_not_by_the_order():
    curve = Curve("Ed25519")
    small = curve.decode_point(bytes(32))
    assert not small.is_in_subgroup() and curve.generator.is_in_subgroup()
    k = curve.order * (2**20000 + 1)
    assert k % 4 == 1
    assert k * small == small.mul_vartime(k) == small
    assert -k * small == -small != small


def test_a_scalar_has_a_limit_where_the_number_of_points_is_unknown():
    p = TOY.point(3, 6)
    assert (2**16384 - 2) * p == p.mul_vartime(2 - 2**16384 + 3) == 4 * p
    for k in (2**16384, -(2**16384)):
        for multiply in (p.__rmul__, p.mul_vartime, FixedBase(p).mul_vartime):
            with pytest.raises(LimitError, match="16384 bits"):
                multiply(k)


def test_anything_with_an_index_is_a_scalar():
    class Sly(int):
        def to_bytes(self, *_):
            return b"\x07"

    assert G * numpy.int64(-3) == numpy.int64(-3) * G == -(G + G + G)
    assert Sly(2) * G == G + G and True * G == G
    assert P256.mul_batch_vartime(numpy.arange(3)) == [P256.identity, G, G + G]


@pytest.mark.parametrize("name", ["P-256", "K-163", "Ed25519"])
def test_every_method_gives_the_same_point(name):
    curve = Curve(name)
    p, k = 5 * curve.generator, -(3**90)
    assert len(curve.methods()) > 32
    assert {p.mul_vartime(k, **choice) for choice in curve.methods() * 2} == {k * p}


def test_points_are_immutable_values():
    with pytest.raises(AttributeError):
        G.x = 1
    alias = G
    alias += G
    assert alias != G == Curve("prime256v1").generator
    assert Curve("P-384").identity != P256.identity != 0
    assert (P256.identity.x, P256.identity.y, P256.identity.to_bytes()) == (None, None, b"\0")
    assert repr(TOY.point(3, 6)) == "<Point on custom: x=0x03, y=0x06>"
    assert repr(P256) == "<Curve P-256: short-weierstrass, 256 bits>"


@pytest.mark.parametrize("name", [name for name in Curve.names() if not Curve(name).is_quotient])
def test_a_named_curve_can_be_rebuilt_from_its_parameters(name):
    named = Curve(name)
    make = {"short": Curve.weierstrass, "twisted": Curve.edwards, "binary": Curve.binary}[named.form.split("-")[0]]
    g = named.generator
    custom = make(**named.parameters, generator=(g.x, g.y), order=named.order, cofactor=named.cofactor)
    assert (custom, hash(custom), custom.name) == (named, hash(named), "custom")
    assert (named.order + 2) * custom.generator - g == g
