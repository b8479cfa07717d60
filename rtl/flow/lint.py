"""Fails on any warning from Verilator or Icarus, or if the manual's example is not the file that they compile."""

from collections.abc import Mapping

from .design import OTHER_CONFIGS, PAPER_CONFIGS, RTL, SOURCES, TOP
from .tools import each, flags, run

EXAMPLE = RTL / "examples/ecc_front_end.sv"


def verilator(top: str, parameters: Mapping[str, int]) -> None:
    options = ["--lint-only", "-Wall", "--top-module", top, *flags("-G", parameters)]
    run("verilator", *options, *SOURCES, EXAMPLE, silent=True)


def icarus(top: str, parameters: Mapping[str, int]) -> None:
    options = ["-g2012", "-Wall", "-t", "null", "-s", top, *flags(f"-P{top}.", parameters)]
    run("iverilog", *options, *SOURCES, EXAMPLE, silent=True)


def main() -> None:
    designs = [(TOP, config.parameters) for config in PAPER_CONFIGS + OTHER_CONFIGS] + [(EXAMPLE.stem, {})]
    each(lambda design: (verilator(*design), icarus(*design)), designs)
    quoted = (RTL.parent / "docs/hardware.md").read_text("utf-8").split("```systemverilog\n")[1].split("```")[0]
    if quoted not in EXAMPLE.read_text("utf-8"):
        raise SystemExit(f"the example in docs/hardware.md differs from {EXAMPLE}")
    print(f"no warning in {len(designs)} designs")


if __name__ == "__main__":
    main()
