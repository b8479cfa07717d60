"""Tweaks and shared points on secp256k1, against python-ecdsa's arithmetic and a vector of BIP-341."""

import ecdsa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import G

from polyradix import BadKeyError, Curve, CurveMismatchError, PublicKey, SecretKey

CURVE = Curve("secp256k1")
N = CURVE.order
UNITS = (
    st.integers(1, 9) | st.integers(N - 9, N - 1) | st.randoms(use_true_random=True).map(lambda r: r.randrange(1, N))
)


def raw(k):
    return k.to_bytes(32, "big")


def x_only(k):
    p = k * ecdsa.SECP256k1.generator
    return raw(int(p.x())), p.y() % 2


@given(UNITS, UNITS)
def test_a_tweak_is_arithmetic_on_the_scalar(k, t):
    secret, even = SecretKey(CURVE, raw(k)), -k if x_only(k)[1] else k
    for name, result in [("add_tweak", k + t), ("mul_tweak", k * t), ("add_x_only_tweak", even + t)]:
        private, public = getattr(secret, name), getattr(secret.public_key(), name)
        if result % N:
            assert private(raw(t)).to_bytes() == private(CURVE.residue(t)).to_bytes() == raw(result % N)
            assert public(raw(t)).x_only() == x_only(result % N)
            continue
        for tweak in (private, public):
            with pytest.raises(BadKeyError, match="is no key"):
                tweak(raw(t))


def test_a_taproot_output_of_bip_341():
    internal = PublicKey.from_x(CURVE, raw(0x187791B6F712A8EA41C8ECDD0EE77FAB3E85263B37E1EC18A3651926B3A6CF27))
    output = internal.add_x_only_tweak(raw(0xCBD8679BA636C1110EA247542CFBD964131A6BE84F873F7F3B62A777528ED001))
    assert output.x_only() == (raw(0x147C9C57132F6E7ECDDBA9800BB0C4449251C92A1E60371EE77557B6620F3EA3), 1)


def test_one_secret_meets_many_peers():
    secret, peers = SecretKey(CURVE, raw(N - 5)), [PublicKey(p) for p in CURVE.mul_batch(range(1, 41))]
    shared = secret.ecdh_points(iter(peers), threads=2)
    assert [(raw(p.x), p.y % 2) for p in shared] == [x_only(N - 5 * i) for i in range(1, 41)]
    assert (secret.ecdh_point(peers[7]), secret.ecdh_points([])) == (shared[7], [])


def test_bad_input_is_refused():
    secret = SecretKey(CURVE, raw(6))
    key = secret.public_key()
    signer = PublicKey.decode(key.to_jwk().replace("{", '{"use":"sig",'))
    for call, error, cause in [
        (lambda: secret.add_tweak(raw(N)), BadKeyError, "not below the order"),
        (lambda: secret.add_tweak(raw(N - 6)), BadKeyError, "is no key"),
        (lambda: key.mul_tweak(raw(0)), BadKeyError, "must not be 0"),
        (lambda: key.add_tweak(b"short"), BadKeyError, "32 bytes"),
        (lambda: key.add_tweak(7), TypeError, "bytes"),
        (lambda: key.add_tweak(G.curve.residue(7)), CurveMismatchError, "P-256"),
        (lambda: PublicKey(G).add_tweak(raw(7)), BadKeyError, "secp256k1"),
        (lambda: secret.ecdh_point(PublicKey(G)), CurveMismatchError, "P-256"),
        (lambda: secret.ecdh_points([key, PublicKey(G)]), CurveMismatchError, "at index 1"),
        (lambda: secret.ecdh_points([key, signer]), BadKeyError, "at index 1: the key may not"),
        (lambda: secret.ecdh_points([key.point]), TypeError, "a PublicKey"),
    ]:
        with pytest.raises(error, match=cause):
            call()
