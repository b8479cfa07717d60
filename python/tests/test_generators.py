"""Whatever draws randomness takes the caller's generator."""

import itertools
import secrets

import pytest

from polyradix import Error, SecretKey, SignatureError, XdhSecretKey, sign_batch, verify_batch

KEY = SecretKey.generate("Ed25519", random=bytes)
CALLS = [
    lambda random: SecretKey.generate("P-256", random=random),
    lambda random: XdhSecretKey.generate("X448", random=random),
    lambda random: KEY.sign(b"", random=random),
    lambda random: sign_batch([(KEY, b"")], random=random),
    lambda random: verify_batch([(KEY.public_key(), b"", bytes(64))], random=random),
]


def counting():
    calls = itertools.count(1)
    return lambda length: next(calls).to_bytes(length, "big")


def test_a_key_is_the_bytes_that_were_drawn():
    assert KEY.to_bytes() == bytes(32)
    assert SecretKey.generate("P-256", random=counting()).to_bytes() == counting()(32)
    assert XdhSecretKey.generate("X448", random=counting()).to_bytes() == counting()(56)
    with pytest.raises(Error, match="never make a key"):
        SecretKey.generate("P-256", random=bytes)


def test_each_signature_is_hedged_with_bytes_of_its_own():
    expected = [KEY.sign(b"pay", entropy=i.to_bytes(32, "big")) for i in range(1, 601)]
    assert KEY.sign(b"pay", random=counting()) == expected[0] != expected[1]
    assert sign_batch([(KEY, b"pay")] * 600, random=counting(), threads=2) == expected
    with pytest.raises(SignatureError, match="not both"):
        KEY.sign(b"pay", entropy=bytes(32), random=counting())


def test_a_stuck_generator_lets_no_wrong_signature_through():
    rows = [(KEY.public_key(), bytes([i]), bytearray(KEY.sign(bytes([i])))) for i in range(6)]
    rows[1][2][32] += 1
    rows[2][2][32] -= 1
    assert verify_batch(rows, random=bytes) == [True, False, False, True, True, True]


@pytest.mark.parametrize("call", CALLS)
def test_a_bad_generator_is_named(call):
    call(secrets.token_bytes)
    with pytest.raises(ZeroDivisionError):
        call(lambda length: length // 0)
    with pytest.raises(Error, match="and gave 3"):
        call(lambda _: b"abc")
    with pytest.raises(TypeError, match="bytes, not str"):
        call(secrets.token_hex)
    with pytest.raises(TypeError, match="not callable"):
        call(7)
