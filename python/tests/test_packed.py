"""Packed arrays, prepared points and secret batches."""

import mmap
import pickle
import random

import numpy as np
import pytest
from support import SAMPLE, TOY, G, toy_add, toy_points

from polyradix import (
    Curve,
    CurveMismatchError,
    Error,
    FixedBase,
    LengthMismatchError,
    LimitError,
    PointError,
    Points,
    Scalars,
)

BN254 = Curve("BN254")


def test_a_sum_over_a_mapped_file_and_an_array(tmp_path):
    rows = 270_000
    words = np.random.default_rng(1).integers(0, 2**60, (rows, 2), dtype=np.uint64)
    numbers = [int(high) << 64 | int(low) for high, low in words]
    scalars = Scalars(words.astype(">u8"), 16)
    (tmp_path / "points").write_bytes(bytes(BN254.mul_batch_vartime(Scalars(range(rows), 3))))
    with open(tmp_path / "points", "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        points = Points(BN254, mapped)
    expected = sum(i * k for i, k in enumerate(numbers)) * BN254.generator
    assert BN254.sum_vartime(scalars, points) == expected
    assert BN254.sum_vartime(numbers, points, threads=1) == expected
    assert points.prepare(40 << 20).sum_vartime(scalars) == expected
    parts = [BN254.sum_vartime(scalars[i : i + 100_000], points[i : i + 100_000]) for i in range(0, rows, 100_000)]
    assert sum(parts, BN254.identity) == expected
    assert np.frombuffer(points.to_bytes(), ">u8").reshape(-1, 2, 4)[1].tolist() == [[0, 0, 0, 1], [0, 0, 0, 2]]


def test_every_point_of_a_toy_curve():
    plain = toy_points()
    points = Points(TOY, bytes(c for p in plain for c in p or (0, 0)))
    doubles = TOY.mul_batch_vartime(Scalars([2] * len(plain), 1), points)
    assert [None if p.is_identity() else (p.x, p.y) for p in doubles] == [toy_add(p, p) for p in plain]
    assert Points(TOY, list(points)) == points != doubles


def test_arrays_are_sequences_and_pickle():
    scalars = Scalars([5, 0, 65535], 2)
    points = BN254.mul_batch_vartime(scalars)
    assert (list(scalars), scalars[-1], len(scalars[1:]), bytes(scalars[:1])) == ([5, 0, 65535], 65535, 2, b"\0\5")
    assert points[-3] == 5 * BN254.generator
    assert list(points[2:1]) == []
    for array in (scalars, points):
        assert pickle.loads(pickle.dumps(array)) == array
        with pytest.raises(IndexError):
            array[3]
        with pytest.raises(ValueError, match="step"):
            array[::2]
    prepared = points.prepare(10_000)
    restored = pickle.loads(pickle.dumps(prepared))
    assert restored.nbytes == prepared.nbytes <= 10_000
    assert restored.sum_vartime(scalars[:1]) == 25 * BN254.generator


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Points(BN254, bytes(64) + bytes([1] * 64)), PointError, "at index 1: the point is not on"),
        (lambda: Points(BN254, bytes(130)), LengthMismatchError, "at index 2: the data ends"),
        (lambda: Points(BN254, [BN254.identity, G]), CurveMismatchError, "at index 1"),
        (lambda: Points(Curve("BLS12-381"), bytes(191) + b"\2", check_subgroup=True), PointError, "at index 1"),
        (lambda: Points(BN254, "00" * 64), TypeError, "not str"),
        (lambda: Scalars(np.arange(8, dtype="<u8"), 8), TypeError, "not big-endian"),
        (lambda: Scalars([1, -1], 4), LimitError, "at index 1: the scalar is negative"),
        (lambda: Scalars([256], 1), LimitError, "at index 0"),
        (lambda: Scalars(b"", 0), LimitError, "width"),
        (lambda: BN254.sum_vartime(Scalars(b"12", 1), Points(BN254, bytes(64))), LengthMismatchError, "1 points"),
        (lambda: G.curve.sum_vartime(Scalars(b"1", 1), Points(BN254, bytes(64))), CurveMismatchError, "curves"),
        (lambda: BN254.mul_batch_vartime(Scalars(b"1", 1), [BN254.identity]), TypeError, "Points or a Point"),
        (lambda: BN254.mul_batch_vartime(Scalars(b"", 1), Points(BN254, bytes(64))), LengthMismatchError, "0 scalars"),
        (lambda: Points(BN254, bytes(64)).prepare(10), LimitError, "at least"),
        (lambda: Points(BN254, bytes(64)).prepare(999).sum_vartime(Scalars(b"12", 1)), LengthMismatchError, "2 scal"),
        (lambda: BN254.mul_batch([1, 2], [BN254.generator]), LengthMismatchError, "points end first"),
        (lambda: BN254.mul_batch([1], G), CurveMismatchError, "curves"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("name", SAMPLE)
def test_secret_batches_match_public_products(name):
    curve, rng = Curve(name), random.Random(2)
    scalars = [0, 1, -1, curve.order, 3**900, *(rng.randrange(-curve.order, curve.order) for _ in range(40))]
    points = curve.mul_batch(scalars)
    assert points == [curve.generator.mul_vartime(k) for k in scalars]
    assert curve.mul_batch(scalars, points, threads=2) == [curve.generator.mul_vartime(k * k) for k in scalars]
    assert curve.mul_batch(iter(scalars), points[2], threads=1) == [-p for p in points]


def test_little_endian_data_is_refused():
    rng, g = random.Random(6), BN254.generator
    data = b"".join(rng.randrange(BN254.order).to_bytes(32, "little") for _ in range(64))
    scalars, points = Scalars(data, 32), Points(BN254, [g] * 64)
    for call in (
        lambda: BN254.sum_vartime(scalars, points),
        lambda: BN254.sum_vartime(scalars, list(points)),
        lambda: points.prepare(1 << 20).sum_vartime(scalars),
        lambda: BN254.mul_batch_vartime(scalars),
        lambda: BN254.mul_batch_vartime(scalars, points),
        lambda: BN254.mul_batch(scalars),
        lambda: FixedBase(g).mul_batch_vartime(scalars),
    ):
        with pytest.raises(Error, match="scalars look little-endian"):
            call()
    with pytest.raises(PointError, match="little-endian"):
        Points(BN254, g.x.to_bytes(32, "little") + g.y.to_bytes(32, "little"))

    # Ints have no byte order, so the same values pass.
    numbers = list(scalars)
    assert BN254.sum_vartime(numbers, points) == BN254.sum_vartime(Scalars(numbers, 32), points) == sum(numbers) * g
