"""Counts the instructions of a run under Unicorn, and hashes the addresses that it touches, by hooks in tracer.c."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import unicorn
from unicorn.unicorn_py3.unicorn import uclib


class Tally(ctypes.Structure):
    _fields_ = [
        ("thumb", ctypes.c_char_p),
        ("flash", ctypes.c_uint64),
        ("instructions", ctypes.c_uint64),
        ("trace", ctypes.c_uint64),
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
        kinds.append((unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, hooks().on_access))
    for kind, hook in kinds:
        handle = ctypes.c_size_t()
        if error := uclib.uc_hook_add(cpu._uch, ctypes.byref(handle), kind, hook, ctypes.byref(tally), 1, 0):
            raise unicorn.UcError(error)
