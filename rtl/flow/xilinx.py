"""Counts what Yosys maps a design to on a Xilinx part, before placement."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .tools import yosys


@dataclass(frozen=True)
class Area:
    luts: int = 0
    flip_flops: int = 0
    dsps: int = 0
    block_rams: int = 0  # Of 18 Kbit.


# A cell that is not listed, as no latch is, stops the count.
CELLS = {f"LUT{inputs}": Area(luts=1) for inputs in range(1, 7)} | {
    "INV": Area(luts=1),
    "RAM32M": Area(luts=4),
    "RAM64M": Area(luts=4),
    "FDRE": Area(flip_flops=1),
    "FDSE": Area(flip_flops=1),
    "CARRY4": Area(),
    "DSP48E1": Area(dsps=1),
    "RAMB18E1": Area(block_rams=1),
    "RAMB36E1": Area(block_rams=2),
}


def xilinx(netlist: Path, sources: Sequence[Path], top: str, parameters: Mapping[str, int], options: str) -> Area:
    """The wide multiplexers are off, as they would hide logic from the count."""
    script = f"synth_xilinx {options} -noiopad -noclkbuf -nowidelut -nosrl -top {top}; write_json {netlist}"
    yosys(sources, top, parameters, script)
    cells = Counter(cell["type"] for cell in json.loads(netlist.read_text())["modules"][top]["cells"].values())
    return Area(
        **{kind: sum(vars(CELLS[cell])[kind] * count for cell, count in cells.items()) for kind in vars(Area())}
    )
