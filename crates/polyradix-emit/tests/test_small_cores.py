"""Cores whose int has 16 bits: an AVR under simavr, and an MSP430 under mspdebug. Both count cycles."""

import re
import subprocess
from dataclasses import dataclass

import pytest
from emitted import HERE, IS_LONG

STRICT = "-std=c99 -Wall -Wextra -Werror".split()
WINDOW = "--secret --method regular:w=2"
COMB = "--secret --fixed-point --method regular-comb:w=4,tables=2"
LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os"] if IS_LONG else ["-Os"]


def output(folder, *arguments):
    result = subprocess.run(arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=170)
    assert result.returncode == 0, result.stdout.decode()
    return result.stdout.decode()


class Avr:
    def __init__(self, *options):
        self.compiler = ["avr-gcc", "-mmcu=atmega1284p", *options]

    def simulate(self, folder, files):
        output(folder, *self.compiler, *files, "-o", "board.elf")
        return output(folder, "simavr", "-m", "atmega1284p", "-f", "16000000", "board.elf")


class Msp430:
    compiler = ["clang", "--target=msp430", "-ffreestanding"]
    SCRIPT = "SECTIONS { .text 0x1000 : { *(.start) *(.text*) *(.rodata*) *(.data*) *(.bss*) } }"

    def simulate(self, folder, files):
        (folder / "board.ld").write_text(self.SCRIPT)
        output(folder, *self.compiler, "-O1", "-c", *files[1:], HERE / "msp430.c")
        output(folder, "ld.lld", "-n", "-T", "board.ld", files[0], "board.o", "msp430.o", "-o", "board.elf")
        steps = ["simio add timer t", "simio add console c", "prog board.elf", "set 0 0x1000", "setbreak 0x1008", "run"]
        return output(folder, "mspdebug", "-n", "sim", *steps)


# The masks are what an AVR without a multiplier gets.
CORES = {"avr": Avr(), "avr-masks": Avr("-DEC_MUL_MULTIPLIER=1"), "msp430": Msp430()}


@dataclass
class Run:
    cycles: bytes
    residue: bytes


def runs(program, core, flags, count):
    """A run for each scalar, which must be right."""
    output(program.folder, *core.compiler, *STRICT, *flags.split(), "-c", "ec_mul.c")
    call = f"{program.function}(point, k{'' if program.function.endswith('base') else ', point'})"
    results = []
    for k, (status, product) in program.cases(count):
        lists = [f"-D{name}={','.join(map(str, data))}" for name, data in [("SCALAR", k), ("POINT", program.point)]]
        files = ["ec_mul.o", HERE / "board.c", "-O1", "-I.", f"-DCALL={call}", *lists]
        line = bytes.fromhex(re.search("=([0-9a-f]{12,})", core.simulate(program.folder, files))[1])
        assert (line[-5], line[:-5]) == (status, product)
        results.append(Run(cycles=line[-4:-2], residue=line[-2:]))
    return results


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize(("name", "options"), [("weierstrass", WINDOW), ("edwards", COMB)][: 2 if IS_LONG else 1])
def test_a_secret_takes_the_same_cycles_and_leaves_the_same_stack(program, name, options, core, level):
    first, second = runs(program(name, options), CORES[core], level, 2)
    assert first == second


def test_the_cycles_show_the_branches_in_the_compilers_helpers(program):
    first, second = runs(program("weierstrass", WINDOW), CORES["avr"], "-Os -DEC_MUL_MULTIPLIER=32", 2)
    assert first.cycles != second.cycles


def test_both_measures_tell_public_scalars_apart(program):
    first, second = runs(program("weierstrass", "--method naf"), CORES["avr"], "-Os", 2)
    assert first.cycles != second.cycles and first.residue != second.residue


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("P-256", "--secret --fixed-point --method regular-comb:w=5,tables=13"),
        ("weierstrass", "--method mbnaf:bases=2+3+5+7,m=15"),
        ("weierstrass", "--method db-chain:digits=1+5"),
        ("weierstrass", "--method mbns:bases=2+3+5,select=approx"),
        ("edwards", "--method mbns:bases=2+3,select=min2"),
        ("edwards", "--fixed-point --method comb:w=4,tables=2"),
        *[("K-163", "--method wtnaf:w=4"), ("K-163", "--secret --method regular:w=3")] * IS_LONG,
        ("K-163", "--fixed-point --method tau-comb:w=6"),
    ],
)
def test_every_template_is_right_on_an_avr(program, name, options):
    runs(program(name, options), CORES["avr"], "-O2", 2 if IS_LONG or name.islower() else 1)
