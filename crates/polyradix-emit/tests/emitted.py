"""The library's answers as the emitted code writes them."""

import os
from pathlib import Path

HERE = Path(__file__).parent
IS_LONG = bool(os.environ.get("POLYRADIX_LONG"))


def scalar(curve, k):
    return k.to_bytes((curve.order.bit_length() + 7) // 8, "big")


def encoded(point):
    length = (point.curve.field_bits + 7) // 8
    return b"".join((coordinate or 0).to_bytes(length, "big") for coordinate in (point.x, point.y))


def answer(point, k):
    product = point.mul_vartime(k)
    return int(product == point.curve.identity), encoded(product)
