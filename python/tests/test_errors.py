"""Bad input raises a specific error. A Rust panic is no `Exception`, so none of these tests lets one pass."""

import contextlib
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import P256, TOY, G

import polyradix as px
from polyradix import Curve, FixedBase, PublicKey, SecretKey

OTHER = Curve("secp256k1").generator
KEY, SECRET = PublicKey(G), SecretKey(P256, b"\1")

REFUSALS = [
    (px.CurveError, "unknown curve", lambda: Curve("P-257")),
    (px.CurveError, "not prime", lambda: Curve.weierstrass(91, 2, 3)),
    (px.CurveError, "singular", lambda: Curve.edwards(97, 5, 5)),
    (px.CurveError, "exponent lists", lambda: Curve.binary(0b10011, 1, 1)),
    (px.CurveError, "order is wrong", lambda: Curve.weierstrass(97, 2, 3, generator=(3, 6), order=7)),
    (px.CurveError, "JSON", lambda: Curve.from_json("{")),
    (px.CurveError, "no generator", lambda: TOY.mul_batch_vartime([1])),
    (px.LimitError, "768 bits", lambda: Curve.weierstrass(2**1279 - 1, 2, 3)),
    (px.LimitError, "1 MiB", lambda: PublicKey.decode(bytes(2**20 + 1))),
    (px.LimitError, "threads", lambda: P256.mul_batch_vartime([1], threads=-1)),
    (px.LimitError, "table", lambda: FixedBase(G, max_bytes=1)),
    (px.LimitError, "sqr", lambda: px.cost(curve=P256, sqr=float("nan"))),
    (px.LimitError, "inv", lambda: px.plan(bits=64, inv=10**400)),
    (px.LimitError, "samples", lambda: px.cost(curve=P256, samples=0)),
    (px.LimitError, "1024", lambda: px.chain(2**1024)),
    (px.PointError, "not on the curve", lambda: P256.point(G.x, G.y + 1)),
    (px.PointError, "not on the curve", lambda: P256.point(None, G.y)),
    (px.PointError, "out of range", lambda: TOY.point(3 - 97, 6)),
    (px.PointError, "SEC 1", lambda: P256.decode_point(b"")),
    (px.MethodError, "unknown method", lambda: G.mul_vartime(1, method="fastest")),
    (px.MethodError, "hessian", lambda: G.mul_vartime(1, model="hessian")),
    (px.MethodError, "auto", lambda: px.recode(5, "auto")),
    (px.MethodError, "double and add", lambda: px.chain(5, ops=["add"])),
    (px.MethodError, "emit", lambda: px.chain(5, emit="go")),
    (px.CurveMismatchError, "different curves", lambda: G + OTHER),
    (px.CurveMismatchError, "different curves", lambda: P256.identity - OTHER),
    (px.CurveMismatchError, "index 1", lambda: P256.sum_vartime([1, 0], [G, OTHER])),
    (px.CurveMismatchError, "index 0", lambda: P256.mul_batch_vartime(2, [OTHER])),
    (px.CurveMismatchError, "different curves", lambda: P256.mul_batch_vartime([], OTHER)),
    (px.CurveMismatchError, "secp256k1", lambda: SECRET.ecdh(PublicKey(OTHER))),
    (px.LengthMismatchError, "points end first, after 1", lambda: P256.mul_batch_vartime([1, 2], [G])),
    (
        px.LengthMismatchError,
        "scalars end first, after 512",
        lambda: P256.mul_batch_vartime(range(512), [G] * 513, threads=1),
    ),
    (px.BadKeyError, "identity", lambda: PublicKey(P256.identity)),
    (px.BadKeyError, "subgroup", lambda: PublicKey(Curve("Ed25519").decode_point(bytes(32)))),
    (px.BadKeyError, "is 0", lambda: SecretKey(P256, bytes(32))),
    (px.BadKeyError, "private key is needed", lambda: SecretKey.decode(KEY.to_pem())),
    (px.SignatureError, "unknown hash", lambda: px.verify_batch([], hash="md5")),
    (px.SignatureError, "encoding", lambda: KEY.verify(b"", b"", encoding="hex")),
    (TypeError, "unsupported operand", lambda: 2.0 * G),
    (TypeError, "unsupported operand", lambda: G * G),
    (TypeError, "unsupported operand", lambda: G + 1),
    (TypeError, "index 1", lambda: P256.mul_batch_vartime([1, "2"])),
    (TypeError, "iterable of scalars", lambda: P256.mul_batch_vartime(1, G)),
    (TypeError, "binary file", lambda: KEY.verify("text", b"")),
    (TypeError, "index 0: expected three", lambda: px.verify_batch([(KEY, b"")])),
    (TypeError, "not both", lambda: FixedBase(G, "naf", max_bytes=4096)),
    (TypeError, "bits and model", lambda: px.cost("naf", bits=256)),
    (TypeError, "pickle", lambda: pickle.dumps(SECRET)),
]


@pytest.mark.parametrize(("kind", "message", "call"), REFUSALS)
def test_bad_input_is_named(kind, message, call):
    with pytest.raises((ValueError, TypeError), match=message) as caught:
        call()
    assert caught.type is kind is type(pickle.loads(pickle.dumps(caught.value)))


def test_an_iterators_own_error_passes_through():
    with pytest.raises(ZeroDivisionError):
        P256.mul_batch_vartime(1 // k for k in (1, 0))


CALLS = [
    Curve, Curve.from_json, Curve.decode, P256.decode_point, PublicKey, PublicKey.decode, SecretKey.decode, FixedBase,
    G.mul_vartime, G.__add__, px.verify_batch, P256.mul_batch_vartime,
    lambda v: v * TOY.point(3, 6),
    lambda v: G.mul_vartime(5, v),
    lambda v: G.mul_vartime(5, model=v),
    lambda v: Curve.weierstrass(v, 2, 3),
    lambda v: Curve.edwards(97, v, 3, generator=(0, v)),
    lambda v: Curve.weierstrass(97, 2, 3, generator=v),
    lambda v: Curve.weierstrass(97, 2, 3, generator=(3, 6), order=v, cofactor=v),
    lambda v: Curve.binary(v, 1, 1),
    lambda v: Curve("K-163").point(v, None),
    lambda v: TOY.point(v, v),
    lambda v: P256.sum_vartime(v, v),
    lambda v: P256.mul_batch_vartime(v, [G], threads=v),
    lambda v: FixedBase(TOY.point(3, 6), max_bytes=v),
    lambda v: SecretKey(P256, v),
    lambda v: KEY.verify(v, v, is_digest=True),
    lambda v: KEY.verify(b"", bytes(64), context=v),
    lambda v: px.recode(v, "mbnaf:bases=2+3"),
    lambda v: px.cost("naf", bits=v, model="lambda", samples=1),
    lambda v: px.cost("naf", bits=8, model="jacobian", samples=1, seed=v, add=v),
    lambda v: px.chain(1, ops=v, max_points=0),
]  # fmt: skip
EDGES = [
    None,
    0,
    1,
    -1,
    2,
    2**63,
    2**64,
    -(2**64),
    2**20000,
    1.5,
    "",
    "\ud800",
    "\0",
    b"",
    G,
    OTHER,
    P256,
    KEY,
    (),
    [G],
]


def attempt(call, value):
    with contextlib.suppress(px.Error, TypeError, UnicodeEncodeError):
        call(value)


@pytest.mark.parametrize("call", CALLS)
def test_an_edge_value_gives_a_result_or_a_proper_error(call):
    for value in EDGES:
        attempt(call, value)


@settings(max_examples=600)
@given(
    st.sampled_from(CALLS), st.recursive(st.integers() | st.floats() | st.text() | st.binary(), st.lists, max_leaves=3)
)
def test_a_random_value_gives_a_result_or_a_proper_error(call, value):
    attempt(call, value)
