"""Curves, scalars and an affine oracle that the tests share."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import strategies as st

from polyradix import Curve

COMMAND = Path(sysconfig.get_path("scripts"), "polyradix")
P256 = Curve("P-256")
G = P256.generator
# 100 points, of which (3, 6) has order 5. The curve is not told.
TOY = Curve.weierstrass(97, 2, 3)
SAMPLE = ["P-256", "secp256k1", "brainpoolP256r1", "P-521", "K-233", "B-163", "Ed25519", "Ed448"]


def scalars(curve):
    """Any int: small, near the order and near the widths, of either sign, and beyond the limit of 16,384 bits."""
    centres = [0, curve.order, curve.order * curve.cofactor, 1 << curve.field_bits, 256 ** -(-curve.field_bits // 8)]
    near = st.builds(int.__add__, st.sampled_from([*centres, 3**11000]), st.integers(-3, 3))
    wide = st.randoms(use_true_random=True).map(lambda rng: rng.getrandbits(curve.field_bits + rng.choice([0, 70])))
    return st.builds(int.__mul__, near | wide, st.sampled_from([1, -1]))


def toy_points():
    return [None] + [(x, y) for x in range(97) for y in range(97) if (y * y - x**3 - 2 * x - 3) % 97 == 0]


def toy_add(p, q):
    if p is None or q is None:
        return p or q
    (x1, y1), (x2, y2) = p, q
    if x1 == x2 and (y1 + y2) % 97 == 0:
        return None
    slope = (3 * x1 * x1 + 2) * pow(2 * y1, -1, 97) if p == q else (y2 - y1) * pow(x2 - x1, -1, 97)
    x3 = (slope * slope - x1 - x2) % 97
    return x3, (slope * (x1 - x3) - y1) % 97


def command(*arguments, **options):
    """Runs the installed `polyradix`."""
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, **options)


def vectors(name):
    """A JSON file of the shared vectors. The test is skipped where they are not at hand."""
    if "POLYRADIX_SHARED" not in os.environ:
        pytest.skip("skipped: POLYRADIX_SHARED is unset")
    return json.loads(Path(os.environ["POLYRADIX_SHARED"], "vectors", f"{name}.json").read_text())
