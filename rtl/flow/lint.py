"""Fails on any warning from Verilator or Icarus, or if the manual's example is not the file that they compile."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from .core import emit
from .design import LONG, OTHER_CONFIGS, PAPER_CONFIGS, RTL, SOURCES, TOP
from .tools import each, flags, run

EXAMPLE = RTL / "examples/ecc_front_end.sv"

# Sparse primes and others, in one slice and several, with registers that fill their last word and that do not.
CORES = [("P-256", 16), ("brainpoolP160r1", 3)]
MORE_CORES = [("P-256", 4), ("P-256", 1), ("secp256k1", 16), ("secp160r1", 16), ("P-384", 8), ("P-521", 16)]


def verilator(top: str, parameters: Mapping[str, int], sources: Sequence[Path] = (*SOURCES, EXAMPLE)) -> None:
    options = ["--lint-only", "-Wall", "--top-module", top, *flags("-G", parameters)]
    run("verilator", *options, *sources, silent=True)


def icarus(top: str, parameters: Mapping[str, int], sources: Sequence[Path] = (*SOURCES, EXAMPLE)) -> None:
    options = ["-g2012", "-Wall", "-t", "null", "-s", top, *flags(f"-P{top}.", parameters)]
    run("iverilog", *options, *sources, silent=True)


def main() -> None:
    designs = [(TOP, config.parameters) for config in PAPER_CONFIGS + OTHER_CONFIGS] + [(EXAMPLE.stem, {})]
    for curve, dsps in CORES + (MORE_CORES if LONG else []):
        designs.append(("ec_core_axi", {}, emit(f"lint-{curve}-{dsps}", curve, dsps).sources))
    each(lambda design: (verilator(*design), icarus(*design)), designs)
    quoted = (RTL.parent / "docs/hardware.md").read_text("utf-8").split("```systemverilog\n")[1].split("```")[0]
    if quoted not in EXAMPLE.read_text("utf-8"):
        raise SystemExit(f"the example in docs/hardware.md differs from {EXAMPLE}")
    print(f"no warning in {len(designs)} designs")


if __name__ == "__main__":
    main()
