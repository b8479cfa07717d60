"""Prints the cycles that llvm-mca models for our AArch64 routines and for s2n-bignum's. These are not times.

The arguments are the generated `routines.rs` and s2n-bignum's folder. The model takes every load to hit the cache and
to wait for no store, which flatters both sides alike.
"""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

CORES = ["neoverse-n1", "neoverse-v1", "apple-m1"]
ITERATIONS = 10
LLVM = os.environ.get("LLVM_SUFFIX", "")


@dataclass
class Race:
    label: str
    # The start of our routine's name. Of several the last is taken, which is the one that a loop runs.
    ours: str
    # s2n-bignum has a second file, ending in `_alt`, for cores with fast multipliers.
    theirs: str
    # The label of a loop whose body alone counts.
    loop: str | None = None


RACES = [
    Race("P-256, doubling", "p256_jacobian_a_3_scale_two", "p256/p256_montjdouble"),
    Race("P-256, mixed addition", "p256_jacobian_a_3_addaffine", "p256/p256_montjmixadd"),
    Race("P-384, doubling", "p384_jacobian_a_3_scale_two", "p384/p384_montjdouble"),
    Race("P-384, mixed addition", "p384_jacobian_a_3_addaffine", "p384/p384_montjmixadd"),
    Race("X25519, rung", "ed25519_ladder_121665", "curve25519/curve25519_x25519", "scalarloop"),
]


def run(*command: str | Path, text: str | None = None) -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def is_straight(line: str) -> bool:
    return not re.match(r"(b|b\.\w+|bti|ret|hint|nop)(\s|$)|\w+:$|\.", line)


def our_lines(source: str, name: str) -> list[str]:
    """The instructions of a routine, with those of its subroutines in place of their calls."""
    body, symbols = re.findall(rf'assembly!\({name}, "\n(.*?)\n"(.*?)\);', source, re.DOTALL)[-1]
    called = {f"bl {{{role}}}": symbol for role, symbol in re.findall(r"(\w+) = sym (\w+)", symbols)}
    parts = [our_lines(source, called[line]) if line in called else [line] for line in body.splitlines()]
    return [line for part in parts for line in part if is_straight(line)]


def their_lines(folder: Path, file: str, loop: str | None) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        # The symbols keep their own names, without AWS-LC's prefix.
        (Path(scratch) / "openssl").mkdir()
        (Path(scratch) / "openssl/boringssl_prefix_symbols_asm.h").touch()
        built = Path(scratch) / "routine.o"
        includes = [f"-I{scratch}", f"-I{folder}/include"]
        run("aarch64-linux-gnu-gcc", *includes, "-c", f"{folder}/arm/{file}.S", "-o", built)
        listing = run(f"llvm-objdump{LLVM}", "-d", "--no-show-raw-insn", "--no-leading-addr", built)
    if loop:
        listing = re.findall(rf"{loop}>:\n(.*?)\n[^\n]*{loop}>", listing, re.DOTALL)[0]
    lines = [line.strip() for line in listing.splitlines() if re.match(r"\s+\w", line)]
    assert not any(re.match(r"bl\s", line) for line in lines), f"{file} calls"
    return [line for line in lines if is_straight(line)]


def cycles(lines: list[str], core: str) -> float:
    options = ["-mtriple=aarch64", f"-mcpu={core}", f"-iterations={ITERATIONS}", "-all-views=false", "-summary-view"]
    report = run(f"llvm-mca{LLVM}", *options, text="\n".join(lines))
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / ITERATIONS


def main() -> None:
    source, folder = Path(sys.argv[1]).read_text(), Path(sys.argv[2])
    print(f"| Routine | {' | '.join(f'{core}: our cycles | Ratio' for core in CORES)} |")
    print("|---" * (1 + 2 * len(CORES)) + "|")
    for race in RACES:
        ours = our_lines(source, rf"aarch64_{race.ours}_\d+")
        theirs = [their_lines(folder, race.theirs + suffix, race.loop) for suffix in ["", "_alt"]]
        cells = [race.label]
        for core in CORES:
            own = cycles(ours, core)
            ratio = min(cycles(lines, core) for lines in theirs) / own
            cells += [f"{own:.0f}", f"{ratio:.2f}" if ratio >= 0.995 else f"**{ratio:.2f}**"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
