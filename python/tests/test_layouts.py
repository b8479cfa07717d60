"""Points and scalars in other layouts. What each should be is worked out here with ints."""

import pickle
from collections.abc import Callable

import numpy
import pytest

from polyradix import Curve, Error, Point, PointError, Points, Scalars

BN254 = Curve("BN254")
G, P, N = BN254.generator, BN254.parameters["p"], BN254.order or 0
NUMBERS = [0, 1, N - 1, *(pow(3, 1000 + i, N) for i in range(5))]
POINTS = [k * G for k in NUMBERS]
TOTAL = sum(k * k for k in NUMBERS) * G


def montgomery(number: int | None, modulus: int) -> bytes:
    return (((number or 0) << 256) % modulus).to_bytes(32, "little")


def arkworks(point: Point) -> bytes:
    if point.x is None or point.y is None:
        return (1 << 254).to_bytes(32, "little")
    return (point.x | (2 * point.y > P) << 255).to_bytes(32, "little")


LITTLE = b"".join(k.to_bytes(32, "little") for k in NUMBERS)
DATA = {
    "arkworks-compressed": (LITTLE, b"".join(map(arkworks, POINTS))),
    "gnark-memory": (
        b"".join(montgomery(k, N) for k in NUMBERS),
        b"".join(montgomery(c, P) for point in POINTS for c in (point.x, point.y)),
    ),
}


@pytest.mark.parametrize("layout", DATA)
def test_arrays_are_converted_both_ways_and_pickle_in_our_layout(layout: str) -> None:
    scalars, points = (
        Scalars(DATA[layout][0], layout=layout, curve=BN254),
        Points(BN254, DATA[layout][1], layout=layout),
    )
    assert (list(scalars), list(points)) == (NUMBERS, POINTS)
    assert (scalars.to_bytes(layout=layout, curve=BN254), points.to_bytes(layout=layout)) == DATA[layout]
    assert pickle.dumps(points) == pickle.dumps(Points(BN254, POINTS))
    assert pickle.loads(pickle.dumps((scalars, points))) == (scalars, points)


@pytest.mark.parametrize("layout", DATA)
def test_sums_and_batches_take_buffers(layout: str) -> None:
    scalars, points = DATA[layout]
    limbs = [numpy.frombuffer(data, dtype="<u8").reshape(len(NUMBERS), -1) for data in (scalars, points)]
    assert BN254.sum_vartime(scalars, points, layout=layout) == TOTAL
    assert BN254.sum_vartime(*limbs, layout=layout) == BN254.sum_vartime(NUMBERS, points, layout=layout) == TOTAL
    assert BN254.mul_batch_vartime(scalars, layout=layout).to_bytes(layout=layout) == points
    assert BN254.mul_batch(scalars, points, layout=layout) == [k * k * G for k in NUMBERS]


def test_a_single_point_is_compressed_or_not() -> None:
    for point in POINTS:
        assert point.to_bytes(layout="arkworks", compressed=True) == arkworks(point)
        assert BN254.decode_point(arkworks(point), layout="arkworks") == point
        assert BN254.decode_point(point.to_bytes(layout="arkworks"), layout="arkworks") == point


def test_scalars_need_no_curve_to_change_their_byte_order() -> None:
    assert list(Scalars(LITTLE, 32, layout="arkworks")) == NUMBERS
    assert list(Scalars(numpy.array([1, 258], dtype="<u8"), 8, layout="little-endian")) == [1, 258]
    assert Scalars([258], 3).to_bytes(layout="little-endian") == b"\2\1\0"
    assert Scalars([1], 1).to_bytes(layout="gnark-memory", curve=BN254) == montgomery(1, N)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: BN254.decode_point(arkworks(G)), PointError, r"arkworks-compressed.*\(pass layout=NAME\)"),
        (lambda: Points(BN254, DATA["gnark-memory"][1]), PointError, r"gnark-memory.*\(pass layout=NAME\)"),
        (lambda: Points(BN254, b"", layout="ark"), Error, "unknown layout"),
        (lambda: Points(BN254, [G], layout="arkworks"), TypeError, "how to read a buffer"),
        (lambda: BN254.sum_vartime([1], [G], layout="arkworks"), TypeError, "how to read a buffer"),
        (lambda: Scalars(LITTLE), TypeError, "a width or a curve"),
        (lambda: Scalars(LITTLE, 32, layout="gnark-memory"), Error, "curve is needed"),
        (lambda: Scalars(bytes(32) + b"\xff" * 32, layout="arkworks", curve=BN254), Error, "at index 1"),
        (lambda: Scalars(numpy.ones(4, dtype=">u8"), 32, layout="arkworks"), TypeError, "not unsigned and little"),
        (lambda: Scalars(numpy.ones(4), 32, layout="arkworks"), TypeError, "not unsigned and little"),
    ],
)
def test_refusals(call: Callable[[], object], error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        call()
