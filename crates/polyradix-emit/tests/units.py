"""The jobs of an emitted unit as Python calls, on the host or under the emulator."""

import ctypes
import re
import subprocess
from dataclasses import dataclass

from command import emit
from device import Firmware
from emitted import HERE
from toolchain import REFERENCES, STRICT

OK, BAD_PRIVATE_KEY, BAD_PUBLIC_KEY, BAD_SIGNATURE = 0, -1, -2, -3
# Every job that each scheme has.
JOBS = {"Ed25519": "public-key,sign,verify,der", "X25519": "public-key,ecdh,der"}
SEC1_JOBS = "public-key,ecdh,sign,verify,decompress,der"
# An index out of bounds or a bad shift then stops the tests.
TRAPS = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]


@dataclass
class HostRun:
    status: int
    # What the first argument points to, and the last.
    output: bytes
    last: bytes


class Host:
    def __init__(self, folder):
        options = [*STRICT, *TRAPS, "-O1", "-shared", "-fPIC"]
        subprocess.run(["cc", *options, "ec.c", "ec_test.c", "-o", "ec.so"], cwd=folder, check=True)
        self.library = ctypes.CDLL(folder / "ec.so")

    def call(self, function, *arguments):
        values = [
            ctypes.c_size_t(a) if isinstance(a, int) else ctypes.create_string_buffer(a, len(a)) for a in arguments
        ]
        status = getattr(self.library, function)(*values)
        return HostRun(status, *(bytes(values[i]) if values else b"" for i in (0, -1)))


class Unit:
    """`target` is one of `emit`, or "host" for portable code on this machine. No output starts as zeros."""

    def __init__(self, folder, curve, target, options="", is_built=True):
        if "--jobs" not in options and "--key" not in options:
            options += f" --jobs {JOBS.get(curve, SEC1_JOBS)}"
        self.folder = folder
        self.report = emit(folder, curve, f"--target {'portable' if target == 'host' else target} {options}")
        sizes = re.findall(r"#define EC_(\w+)_BYTES (\d+)", (folder / "ec.h").read_text())
        self.bytes = {name.lower(): int(size) for name, size in sizes}
        if target == "host":
            self.machine = Host(folder)
        elif is_built:
            self.build(REFERENCES[target])

    def build(self, build):
        self.machine = Firmware(self.folder, "ec_test", ("ec.c", "ec_test.c", str(HERE / "hooks.c")), build)

    def writes(self, function, kind, *arguments, **options):
        return self.machine.call(function, b"\xee" * self.bytes[kind], *arguments, **options)

    def public_key(self, private, **options):
        return self.writes("ec_public_key", "public_key", private, **options)

    def ecdh(self, private, peer, **options):
        return self.writes("ec_ecdh", "secret", private, peer, **options)

    def sign(self, private, data, random=0, **options):
        return self.writes("ec_sign", "signature", private, data, len(data), random, **options)

    def verify(self, public, data, signature):
        return self.machine.call("ec_verify", public, data, len(data), signature)

    def verify_fixed(self, data, signature):
        return self.machine.call("ec_verify_fixed", data, len(data), signature)

    def from_der(self, kind, der):
        return self.writes(f"ec_{kind}_from_der", kind, der, len(der))

    def to_der(self, signature):
        der = self.writes("ec_signature_to_der", "max_der_signature", bytes(8), signature).output
        return der[: 3 + der[2] if der[1] == 0x81 else 2 + der[1]]


def gives(run):
    assert run.status == OK
    return run.output


def refuses(run, status):
    """Whether it failed so, and left zeros."""
    return run.status == status and not any(run.output)


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit % (8 * len(data))).to_bytes(len(data), "little")
