"""ristretto255 and decaf448 are written as RFC 9496 has them, and never taken for their Edwards curves."""

import pickle

import pytest
from support import vectors

from polyradix import BadKeyError, Curve, CurveMismatchError, FixedBase, PointError, Points, PublicKey, SecretKey

pytestmark = pytest.mark.parametrize(("name", "edwards"), [("ristretto255", "Ed25519"), ("decaf448", "Ed448")])


def test_the_vectors_of_rfc_9496(name, edwards):
    curve, file = Curve(name), vectors("rfc9496/vectors")[name]
    element = curve.identity
    for digits in file["multiples"]:
        assert (element.to_bytes().hex(), repr(element)) == (digits, f"<Point on {name}: {digits}>")
        assert curve.decode_point(bytes.fromhex(digits)) == element
        element += curve.generator
    assert repr(PublicKey(curve.generator)) == f"<PublicKey on {name}: {file['multiples'][1]}>"
    for digits in file["invalid"]:
        with pytest.raises(PointError):
            curve.decode_point(bytes.fromhex(digits))


def test_they_mix_with_no_edwards_point(name, edwards):
    curve, other = Curve(name), Curve(edwards)
    assert len({curve, other}) == len({curve.identity, other.identity}) == 2
    with pytest.raises(CurveMismatchError):
        curve.generator + other.generator
    with pytest.raises(CurveMismatchError):
        SecretKey.generate(curve).ecdh(PublicKey(other.generator))
    with pytest.raises(PointError, match="subgroup"):
        curve.point(0, curve.parameters["p"] - 1)


def test_copies_keep_their_curve(name, edwards):
    for curve in (Curve(edwards), Curve(name)):
        p = 5 * curve.generator + curve.generator
        values = (p, PublicKey(p), Points(curve, [p]), FixedBase(p, max_bytes=4096), curve)
        point, key, points, table, copy = pickle.loads(pickle.dumps(values))
        for same in (point, key.point, points[0], 1 * table, 6 * copy.generator):
            assert (same, same.curve.name, same.to_bytes()) == (p, curve.name, p.to_bytes())
        assert (6 * Curve.from_json(curve.to_json()).generator).to_bytes() == p.to_bytes()


def test_keys_agree_on_an_element_and_have_no_files(name, edwards):
    curve = Curve(name)
    key = SecretKey(curve, b"\x03")
    assert key.ecdh(PublicKey(5 * curve.generator)) == (15 * curve.generator).to_bytes()
    for write in (key.to_pem, key.to_jwk, key.public_key().to_der):
        with pytest.raises(BadKeyError, match=name):
            write()
