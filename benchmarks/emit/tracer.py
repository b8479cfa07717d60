"""Counts the instructions and cycles of a run under Unicorn, and hashes the addresses that it touches (tracer.c)."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import unicorn
from unicorn import arm_const
from unicorn.unicorn_py3.unicorn import uclib

# As in tracer.c. A core that is not here gets the timings of the Cortex-M4.
TIMINGS = {"cortex-m0": 1, "cortex-m0plus": 1, "rv32i": 2, "rv32im": 2}


class Tally(ctypes.Structure):
    _fields_ = [
        ("image", ctypes.c_char_p),
        ("flash", ctypes.c_uint64),
        ("timings", ctypes.c_uint64),
        ("instructions", ctypes.POINTER(ctypes.c_uint32)),
        ("cycles", ctypes.POINTER(ctypes.c_uint32)),
        ("trace", ctypes.c_uint64),
        ("last", ctypes.c_uint64),
        ("next", ctypes.c_uint64),
        ("status", ctypes.c_int),
        ("read", ctypes.c_void_p),
        ("write", ctypes.c_void_p),
    ]


@cache
def hooks() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        source, library = Path(__file__).with_suffix(".c"), f"{folder}/tracer.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        return ctypes.CDLL(library)


def attach(cpu: unicorn.Uc, tally: Tally, with_data: bool) -> None:
    """Unicorn's own `hook_add` takes only Python, so this calls its C function. A range from 1 to 0 is all memory."""
    kinds = [(unicorn.UC_HOOK_BLOCK, hooks().on_block)]
    if with_data:
        tally.status = arm_const.UC_ARM_REG_CPSR if cpu.ctl_get_arch() == unicorn.UC_ARCH_ARM else 0
        tally.read, tally.write = (ctypes.cast(f, ctypes.c_void_p) for f in (uclib.uc_reg_read, uclib.uc_reg_write))
        kinds.append((unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, hooks().on_access))
    for kind, hook in kinds:
        handle = ctypes.c_size_t()
        if error := uclib.uc_hook_add(cpu._uch, ctypes.byref(handle), kind, hook, ctypes.byref(tally), 1, 0):
            raise unicorn.UcError(error)
