"""Builds the core with its harness and its C driver, and calls the driver."""

import ctypes
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

from flow.core import Package, emit
from flow.design import BUILD
from flow.tools import flags, folder, run

from ..affine import Curve, Point
from ..simulate import RUNTIME, compile_cpp
from ..streams import expect

HERE = Path(__file__).parent

# As docs/hardware.md gives them.
COMMAND, STATUS, INTERRUPT, CURVE = 0x0, 0x4, 0x8, 0xC
X, Y, SCALAR, DIGEST, R, S, KEY = range(0x400, 0x780, 0x80)
CHECK, MUL_PUBLIC, MUL_SECRET, VERIFY, SIGN, WIPE = range(1, 7)
BUSY, DONE = 1, 2
OKAY, SLVERR = 0, 2


class Status(IntEnum):
    RESET = -2
    OTHER_CURVE = -1
    OK = 0
    INFINITY = 1
    BAD_POINT = 2
    BAD_SCALAR = 3
    BAD_SIGNATURE = 4
    NO_KEY = 5
    RETRY = 6
    BAD_COMMAND = 7


@dataclass(frozen=True)
class Probes:
    """What the last command did."""

    cycles: int
    steps: int  # Those of the recoder.
    additions: int
    stalls: int
    key_reads: int
    path: int  # A hash of the program counter in every cycle.
    irq: int


@dataclass(frozen=True)
class Design:
    curve: Curve
    dsps: int = 16
    variant: str = "default"
    parameters: Mapping[str, int] = field(default_factory=dict)
    is_named: bool = True

    def __str__(self) -> str:
        return f"{self.curve.name}-{self.dsps}-{self.variant}"

    def curve_argument(self) -> str | Path:
        """Its name, or a file as a user would write it."""
        curve = self.curve
        if self.is_named:
            return curve.name
        (gx, gy), path = curve.generator, folder(BUILD / "curves") / f"{self}.json"
        numbers = {"a": curve.a, "b": curve.b, "gx": gx, "gy": gy, "order": curve.n, "cofactor": curve.cofactor}
        head = {"name": curve.name, "form": "short-weierstrass", "field": {"type": "prime", "p": hex(curve.p)}}
        path.write_text(json.dumps(head | {key: hex(number) for key, number in numbers.items()}))
        return path

    def emit(self) -> Package:
        return emit(str(self), self.curve_argument(), self.dsps)


def build(package: Package, parameters: Mapping[str, int]) -> Path:
    """It needs `build_runtime`."""
    home = package.home
    options = ["--cc", "--flatten", "--top-module", "probed", "--Mdir", home, *flags("-G", parameters)]
    run("verilator", *options, *package.sources, HERE / "probed.sv")
    strict = ["-std=c99", "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
    run("gcc", *strict, "-O1", "-fPIC", "-c", home / "ec_driver.c", "-o", home / "driver.o")
    # What runs once, the filling of the memories above all, is not worth optimising.
    slow = sorted(home.glob("V*__Slow.cpp"))
    fast = [path for path in sorted(home.glob("V*.cpp")) if path not in slow] + [HERE / "harness.cpp"]
    lines = [*(f'#include "{path}"' for path in fast), '#pragma GCC optimize("O0")']
    (home / "whole.cpp").write_text("\n".join([*lines, *(f'#include "{path}"' for path in slow), ""]))
    objects, library = [home / "whole.cpp", home / "driver.o", RUNTIME / "library.o"], home / "bench.so"
    compile_cpp("-include", RUNTIME / "header.h", f"-I{home}", "-shared", "-Wl,-Bsymbolic", *objects, "-o", library)
    return library


class Device:
    """A core after its reset. A point or a signature comes back as a pair, and a refusal as its status."""

    def __init__(self, design: Design, package: Package | None = None) -> None:
        self.design, self.curve, self.package = design, design.curve, package or design.emit()
        self.field_bytes, self.scalar_bytes = ((m.bit_length() + 7) // 8 for m in (self.curve.p, self.curve.n))
        self.bits, self.words = self.package.bits, -(-self.package.bits // 32)
        self.library = ctypes.CDLL(str(build(self.package, design.parameters)))
        self.library.bench_open.restype = ctypes.c_void_p
        self.library.bench_failure.restype = ctypes.c_char_p
        self.bus = ctypes.c_void_p(self.library.bench_open())
        self.configure()

    def expect(self, found: object, wanted: object, what: str) -> None:
        expect(found == wanted, f"{self.design}: {what} gives {found!r}, not {wanted!r}")

    def call(self, function: str, *arguments: object) -> int:
        result = getattr(self.library, function)(self.bus, *arguments)
        failure = self.library.bench_failure(self.bus)
        expect(failure is None, f"{self.design}: {failure and failure.decode()}")
        return result

    def configure(self, seed: int = 1, stalling: bool = True, polling: bool = False) -> None:
        """With `stalling`, the entropy and every channel of the bus pause at random."""
        self.call("bench_configure", seed, stalling, polling)
        self.expect(self.call("ec_init"), Status.OK, "ec_init")

    def supply(self, words: Sequence[int]) -> None:
        self.call("bench_entropy", (ctypes.c_uint32 * len(words))(*words), ctypes.c_size_t(len(words)))

    def split(self, number: int) -> list[int]:
        return [number >> 32 * i & 0xFFFFFFFF for i in range(self.words)]

    def probes(self) -> Probes:
        out = (ctypes.c_uint32 * 7)()
        self.call("bench_probes", out)
        return Probes(*out)

    def state(self) -> bytes:
        start = ctypes.c_void_p()
        length = self.call("bench_state", ctypes.byref(start))
        return ctypes.string_at(start, length)

    def transfer(self, write: int = -1, value: int = 0, read: int = -1, strobes: int = 0xF) -> tuple[int, ...]:
        """The response to the write, that to the read, and the read's data."""
        out = (ctypes.c_uint32 * 3)()
        self.call("bench_transfer", write, ctypes.c_uint32(value), strobes, read, out)
        return tuple(out)

    def write(self, offset: int, value: int) -> None:
        self.expect(self.transfer(offset, value)[0], OKAY, f"a write to {offset:#x}")

    def read(self, offset: int) -> int:
        _, response, data = self.transfer(read=offset)
        self.expect(response, OKAY, f"a read of {offset:#x}")
        return data

    def write_number(self, offset: int, number: int) -> None:
        for i, word in enumerate(self.split(number)):
            self.write(offset + 4 * i, word)

    def read_number(self, offset: int) -> int:
        return sum(self.read(offset + 4 * i) << 32 * i for i in range(self.words))

    def result(self) -> Status:
        while (status := self.read(STATUS)) & BUSY:
            pass
        return Status(status >> 4)

    def run(self, command: int) -> Status:
        """A command without the driver."""
        self.write(COMMAND, command)
        return self.result()

    def _point(self, point: Point) -> bytes:
        return b"".join(coordinate.to_bytes(self.field_bytes, "big") for coordinate in point)

    def _pair(self, function: str, size: int, *arguments: object) -> Point | Status:
        out = ctypes.create_string_buffer(2 * size)
        status = Status(self.call(function, out, *arguments))
        if status != Status.OK:
            return None if status == Status.INFINITY else status
        return int.from_bytes(out.raw[:size], "big"), int.from_bytes(out.raw[size:], "big")

    def set_key(self, key: int) -> None:
        self.call("ec_set_key", key.to_bytes(self.scalar_bytes, "big"))

    def wipe(self) -> None:
        self.expect(self.call("ec_wipe"), Status.OK, "a wipe")

    def check_point(self, point: Point) -> Status:
        return Status(self.call("ec_check_point", self._point(point)))

    def mul_key(self, point: Point) -> Point | Status:
        return self._pair("ec_mul_key", self.field_bytes, self._point(point))

    def mul_vartime(self, k: int, point: Point) -> Point | Status:
        return self._pair("ec_mul_vartime", self.field_bytes, k.to_bytes(self.scalar_bytes, "big"), self._point(point))

    def sign(self, digest: bytes) -> Point | Status:
        return self._pair("ec_sign", self.scalar_bytes, digest, ctypes.c_size_t(len(digest)))

    def verify(self, public: Point, digest: bytes, r: int, s: int) -> Status:
        signature = b"".join(number.to_bytes(self.scalar_bytes, "big") for number in (r, s))
        return Status(self.call("ec_verify", signature, digest, ctypes.c_size_t(len(digest)), self._point(public)))
