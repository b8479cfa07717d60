"""The processor's sources, as the command writes them for a curve."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from .design import BUILD
from .tools import command, run


@dataclass(frozen=True)
class Package:
    home: Path
    sources: list[Path]
    cycles: int  # Of a secret k·P, by the generator's count.
    signing_cycles: int
    dsps: int
    bits: int  # Of a register.


def emit(name: str, curve: str | Path, dsps: int) -> Package:
    home = BUILD / "core" / name
    for old in home.glob("*.*"):
        old.unlink()
    options = ["--curve", curve, "--target", "rtl", "--dsps", str(dsps), "--output", home, "--format", "json"]
    report = json.loads(run(command(), "emit", *options))
    sources = [home / source for source in (home / "files.f").read_text().split()]
    (bits,) = re.findall(r"integer BITS = (\d+)", (home / "ec_pkg.sv").read_text("utf-8"))
    return Package(home, sources, report["cycles"], report["signing_cycles"], report["dsps"], int(bits))
