"""Running `emit`, and the library's answers as the emitted code writes them."""

import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
IS_LONG = bool(os.environ.get("POLYRADIX_LONG"))


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "polyradix", *map(str, arguments)], capture_output=True, text=True)


def emit(folder, curve, options):
    result = command("emit", "--curve", curve, "--output", folder, "--format", "json", *options.split())
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def scalar(curve, k):
    return k.to_bytes((curve.order.bit_length() + 7) // 8, "big")


def encoded(point):
    length = (point.curve.field_bits + 7) // 8
    return b"".join((coordinate or 0).to_bytes(length, "big") for coordinate in (point.x, point.y))


def answer(point, k):
    product = point.mul_vartime(k)
    return int(product == point.curve.identity), encoded(product)
