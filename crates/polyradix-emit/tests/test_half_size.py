"""Ed25519's verification on scalars of half the length gives the verdicts of the plain equation."""

import hashlib
import itertools
import random

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from device import Firmware
from emitted import IS_LONG
from toolchain import REFERENCES
from units import BAD_SIGNATURE, OK, Unit

P, ORDER = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
IDENTITY = 0, 1
SHORTEN = """#include "ec.c"
int short_pair(uint32_t *r, const uint32_t *k) {
    uint32_t rows[4 * K];
    copy(r, shorten(rows, k), 2 * K);
    return 0;
}
"""


def add(p, q):
    (x1, y1), (x2, y2) = p, q
    t = D * x1 * x2 * y1 * y2
    return (x1 * y2 + y1 * x2) * pow(1 + t, -1, P) % P, (y1 * y2 + x1 * x2) * pow(1 - t, -1, P) % P


def times(k, p):
    total = IDENTITY
    for bit in f"{k:b}":
        total = add(add(total, total), p if bit == "1" else IDENTITY)
    return total


def with_y(y):
    """The point with an even x."""
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    x = x if x * x % P == square else x * pow(2, (P - 1) // 4, P) % P
    return P - x if x % 2 else x, y


def encode(p):
    return (p[1] | p[0] % 2 << 255).to_bytes(32, "little")


BASE = with_y(4 * pow(5, -1, P) % P)
SMALL = [times(i, with_y(0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7)) for i in range(8)]


def signed(secret, public, nonce, commitment, message):
    challenge = int.from_bytes(hashlib.sha512(commitment + public + message).digest(), "little") % ORDER
    return commitment + ((nonce + challenge * secret) % ORDER).to_bytes(32, "little")


def openssl_status(public, message, signature):
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, message)
    except InvalidSignature:
        return BAD_SIGNATURE
    return OK


@pytest.fixture(params=[("", "half-size"), ("--max-ram 1200", "naf")], ids=lambda choice: choice[1])
def unit(request, cases):
    options, method = request.param
    unit = cases(Unit, "Ed25519", "host", f"--jobs verify {options}")
    assert method in unit.report["functions"][0]["method"]
    return unit


def test_parts_of_small_order_get_the_verdicts_of_openssl(unit):
    secret, nonce, statuses = 3**150, 5**100, []
    key, commitment = times(secret, BASE), times(nonce, BASE)
    for in_key, in_commitment, length in itertools.product(SMALL, SMALL, range(6)):
        public, message = encode(add(key, in_key)), bytes(length)
        signature = signed(secret, public, nonce, encode(add(commitment, in_commitment)), message)
        statuses.append(unit.verify(public, message, signature).status)
        assert statuses[-1] == openssl_status(public, message, signature)
    # One in eight holds without the cofactor.
    assert 20 < statuses.count(OK) < 90


def test_a_commitment_has_one_encoding(unit):
    public = encode(times(7, BASE))
    for y, status in [(1, OK), (1 + 2**255, BAD_SIGNATURE), (1 + P, BAD_SIGNATURE), (2, BAD_SIGNATURE)]:
        assert unit.verify(public, b"", signed(7, public, 0, y.to_bytes(32, "little"), b"")).status == status


@pytest.mark.parametrize("target", list(REFERENCES) if IS_LONG else ["cortex-m4"])
def test_any_challenge_gets_an_odd_and_short_factor(tmp_path, target):
    """No hash can be steered to the challenges with huge quotients, so the search is called alone."""
    Unit(tmp_path, "Ed25519", target, "--jobs verify", is_built=False)
    (tmp_path / "pair.c").write_text(SHORTEN)
    firmware, rng = Firmware(tmp_path, "short_pair", ("pair.c",), REFERENCES[target]), random.Random(1)

    def length_of_pair(k):
        run = firmware.call("short_pair", bytes(72), k.to_bytes(36, "little"))
        a, b = (int.from_bytes(run.output[i : i + 36], "little", signed=True) for i in (0, 36))
        assert (a - b * k) % (8 * ORDER) == 0 and b % 2 and abs(b) < 2**128 and 0 <= a < 8 * ORDER, k
        # A huge quotient must not be taken off piece by piece.
        assert run.instructions < 200_000, k
        return a.bit_length()

    near_fractions = [8 * ORDER // q + rng.getrandbits(bits) for q in (9, 10, 2**20, 3**40) for bits in (0, 130, 200)]
    for k in [0, 1, ORDER - 1, *(2**i for i in range(120, 253, 4)), *near_fractions]:
        length_of_pair(k)
    assert sum(length_of_pair(rng.randrange(ORDER)) for _ in range(40)) < 40 * 130
