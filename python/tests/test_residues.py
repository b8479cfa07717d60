"""Residues against Python's ints, and the ways in which one must not become an int."""

import operator
import pickle

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import P256, SAMPLE, TOY, G, scalars

from polyradix import BadKeyError, Curve, CurveError, CurveMismatchError, Error, FixedBase, LimitError, SecretKey


def value(k):
    return int.from_bytes(k.to_bytes(), "big")


@pytest.mark.parametrize("name", SAMPLE)
@given(data=st.data())
def test_arithmetic_is_that_of_ints(name, data):
    curve = Curve(name)
    a, b, n = data.draw(scalars(curve)), data.draw(scalars(curve)), curve.order
    x, y = curve.residue(a), curve.residue(b)
    assert [value(k) for k in (x, x + y, x - y, x * y, -x)] == [k % n for k in (a, a + b, a - b, a * b, -a)]
    assert (x == y, x.is_zero(), bool(x)) == ((a - b) % n == 0, a % n == 0, a % n != 0)
    assert not x or value(x.invert()) == pow(a, -1, n)
    assert x * curve.generator == curve.generator * x == curve.generator.mul_vartime(a)


def test_bytes_are_reduced_or_checked():
    n, wide = P256.order, bytes(range(100, 200))
    for order in ("big", "little"):
        k = P256.residue(bytearray(wide), order)
        assert k.to_bytes(order) == (int.from_bytes(wide, order) % n).to_bytes(32, order)
        assert P256.decode_residue(k.to_bytes(order), order) == k
        with pytest.raises(Error, match="not below the order"):
            P256.decode_residue(n.to_bytes(32, order), order)
    assert value(P256.residue(numpy.uint64(5))) == 5


def test_a_random_one_comes_from_its_generator():
    assert P256.random_residue() != P256.random_residue()
    assert P256.random_residue(random=lambda length: b"\x05" * length).to_bytes() == b"\x05" * 32


def test_tables_batches_and_keys_take_them():
    k, points = P256.residue(7), [i * G for i in range(40)]
    assert k * FixedBase(G) == 7 * G
    assert P256.mul_batch([k, 3, -k]) == [7 * G, 3 * G, -7 * G]
    assert P256.mul_batch(k, points, threads=2) == P256.mul_batch([k] * 40, points) == [7 * p for p in points]
    key = SecretKey(P256, k)
    assert (key.public_key().point, key.to_residue()) == (7 * G, k)


def test_it_never_shows_its_value():
    k = P256.residue(123456789)
    assert repr(k) == str(k) == "<Residue on P-256>"
    leaks = [int, float, operator.index, bytes, hash, pickle.dumps, G.mul_vartime, lambda k: k + 1, lambda k: 2 * k]
    for leak in [*leaks, lambda k: P256.sum_vartime([k], [G]), lambda k: P256.mul_batch_vartime([k])]:
        with pytest.raises(TypeError):
            leak(k)


def test_bad_input_is_refused():
    k, ed25519 = P256.residue(7), Curve("Ed25519")
    other = ed25519.residue(7)
    assert k != other
    for call, error, cause in [
        (lambda: k + other, CurveMismatchError, "order of Ed25519"),
        (lambda: other * G, CurveMismatchError, "order of Ed25519"),
        (lambda: P256.mul_batch([k, other]), CurveMismatchError, "at index 1"),
        (lambda: P256.mul_batch(other, [G]), CurveMismatchError, "order of Ed25519"),
        (lambda: P256.mul_batch(k), TypeError, "not iterable"),
        (lambda: (k - k).invert(), Error, "no inverse"),
        (lambda: P256.decode_residue(b"\x07"), Error, "32 bytes"),
        (lambda: P256.residue(bytes(2049)), LimitError, "limit"),
        (lambda: P256.residue(7, "middle"), Error, "byteorder"),
        (lambda: P256.residue("7"), TypeError, "str"),
        (lambda: TOY.residue(7), CurveError, "prime order"),
        (lambda: SecretKey(P256, k - k), BadKeyError, "is 0"),
        (lambda: SecretKey(ed25519, other), BadKeyError, "seed"),
    ]:
        with pytest.raises(error, match=cause):
            call()
