"""The jobs with a private key leave the same trace and the same stack for every key.

POLYRADIX_LONG asks for every target, compiler and level on each curve. Otherwise each target has one of each.
"""

import hashlib
import hmac
import itertools
import random

import pytest
from emitted import IS_LONG, encoded
from toolchain import REFERENCES, Build
from units import Unit, gives

from polyradix import Curve

CORES = ["cortex-m4", "cortex-m0", "rv32im"]
CURVES = ["P-256", "Ed25519", "X25519", "secp256k1", "brainpoolP256r1", "P-384", "K-233"]
FEW = [
    ("P-256", "cortex-m4", "gcc", "-O2"),
    ("P-256", "cortex-m0", "clang", "-Os"),
    ("secp160r1", "rv32im", "clang", "-O2"),
    ("Ed25519", "rv32im", "gcc", "-Os"),
    ("Ed25519", "cortex-m4", "clang", "-O2"),
    ("X25519", "cortex-m0", "gcc", "-O2"),
]
ALL = [*itertools.product(CURVES, CORES, ["gcc", "clang"], ["-O2", "-Os"])]
ALL += itertools.product(CURVES[:3], ["portable"], ["gcc", "clang"], ["-O2", "-Os"])
JOBS = {"Ed25519": "public-key,sign", "X25519": "public-key,ecdh"}
DIGEST = bytes(20)


def takes_first_nonce(private, random32, n, hash_name):
    """RFC 6979 tries again for a candidate that is out of range, which shows in a trace and is no secret."""

    def mac(key, message):
        return hmac.digest(key, message, hash_name)

    length = hashlib.new(hash_name).digest_size
    k, v = bytes(length), b"\1" * length
    for step in b"\0", b"\1":
        k = mac(k, v + step + private + bytes(len(private)) + random32)
        v = mac(k, v)
    return int.from_bytes(mac(k, v)) >> 8 * length - n.bit_length() < n


def runs(unit, name):
    """For each job, a run with each of some keys: the least, the greatest, and random ones."""
    rng, size = random.Random(1), unit.bytes["private_key"]
    if name in JOBS:
        keys, peer, randoms = (
            [bytes(32), b"\xff" * 32, rng.randbytes(32)],
            b"\x09" * 32,
            [rng.randbytes(32) for _ in range(3)],
        )
    else:
        curve, hash_name = Curve(name), f"sha{8 * unit.bytes['hash']}"
        keys = [k.to_bytes(size) for k in (1, curve.order - 2, rng.randrange(curve.order) & ~1)]
        draws = iter(lambda: rng.randbytes(32), None)
        randoms = [next(r for r in draws if takes_first_nonce(key, r, curve.order, hash_name)) for key in keys]
        peer = encoded(curve.generator * 5)
    yield [unit.public_key(key, traced=True) for key in keys]
    if name != "X25519":
        yield [unit.sign(key, DIGEST, r, traced=True) for key, r in zip(keys, randoms, strict=True)]
    if name != "Ed25519":
        yield [unit.ecdh(key, peer, traced=True) for key in keys[: 3 if IS_LONG else 2]]


def unit_of(folder, name, target):
    return Unit(folder, name, target, f"--jobs {JOBS.get(name, 'public-key,sign,ecdh')}", is_built=False)


@pytest.mark.parametrize(("name", "target", "compiler", "level"), ALL if IS_LONG else FEW)
def test_no_key_shows(cases, name, target, compiler, level):
    unit = cases(unit_of, name, target)
    unit.build(Build(REFERENCES[target].core, compiler, level))
    for job in runs(unit, name):
        assert len({gives(run) for run in job}) == len(job)
        assert (compiler, level) != ("gcc", "-O2") or job[0].stack <= unit.report["stack"]
        assert len({run.trace for run in job}) == 1, "a branch or an address depends on a secret"
        assert len({run.residue for run in job}) == 1, "the stack keeps part of a secret"


def test_both_checks_see_a_leak(tmp_path):
    unit = unit_of(tmp_path, "secp160r1", "rv32im")
    source = (tmp_path / "ec.c").read_text().replace("    wipe_stack();", "    (void)wipe_stack;")
    (tmp_path / "ec.c").write_text(
        source.replace("entry_negate_if(q, t, digit & 1)", "if (digit & 1) entry_negate_if(q, t, 1)")
    )
    unit.build(REFERENCES["rv32im"])
    for job in runs(unit, "secp160r1"):
        assert len({run.trace for run in job}) > 1 and len({run.residue for run in job}) > 1
