"""Each check fails when a fault is planted in the emitted sources."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from re import MULTILINE, subn

from ..faults import expect_failure
from ..streams import expect
from . import arithmetic, bus, secrets
from .designs import MERSENNE
from .device import Device


def products(device: Device) -> None:
    arithmetic.check_products(device, 2, with_edges=True)


def cycles(device: Device) -> None:
    secrets.check_cycles(device, 2)


@dataclass(frozen=True)
class Fault:
    """A pattern to replace in one file, the check that must fail, and what it must say."""

    name: str
    file: str
    right: str
    wrong: str
    check: Callable[[Device], object]
    symptom: str

    def expect_caught(self) -> None:
        design = replace(MERSENNE, variant=self.name)
        package = design.emit()
        text, count = subn(self.right, self.wrong, (package.home / self.file).read_text("utf-8"), flags=MULTILINE)
        expect(count == 1, f"{self.name}: {self.right!r} is {count} times in {self.file}")
        (package.home / self.file).write_text(text, "utf-8")
        expect_failure(self.name, self.symptom, lambda: self.check(Device(design, package)))


def instruction_after(label: str) -> str:
    """The pattern of a label's first instruction, with its code as the second group."""
    return rf"(// {label}:\n.* = )(\S+);"


# The first three are one each in the multiplier, the microcode and the wrapper.
FAULTS = [
    Fault(
        "lost-carry",
        "ec_multiplier.sv",
        r"total_reg\[DIGIT\+:BITS\+1\]",
        "{4'd0, total_reg[DIGIT+:BITS-3]}",
        products,
        " times ",
    ),
    Fault(
        "short-wait",
        "ec_microcode.sv",
        r"^(.* = )(\S+);(.*\n.*Return\n  // FastGenerator)",
        r"\1\2 - 2;\3",
        cycles,
        "gives",
    ),
    Fault("hasty-response", "ec_core_axi.sv", r"\? s_axi_bready :", "? 1'b1 :", bus.check_map, "withdrawn"),
    Fault(
        "no-mending",
        "ec_microcode.sv",
        instruction_after("Mend"),
        r"\1{ec_pkg::OP_RETURN, (29 + ec_pkg::DELAY)'(0)};",
        products,
        " times ",
    ),
    Fault("readable-key", "ec_core_axi.sv", r"OPERAND_KEY && writing_reg", "OPERAND_KEY", secrets.check_key, "the key"),
    Fault(
        "partial-key",
        "ec_port.sv",
        r"request_index \+ 5'd1 : '0",
        "request_index + 5'd1 : key_words_reg",
        secrets.check_key,
        "replaced",
    ),
    Fault("no-interrupt", "ec_core_axi.sv", r"irq <= done_reg", "irq <= commanded_reg", products, "interrupt"),
    Fault("stuck-entropy", "ec_core.sv", r"'0 : entropy;", "'0 : 32'd9;", secrets.check_randomisation, "randomised"),
    Fault(
        "unwiped-table",
        "ec_registers.sv",
        r"write\[i\] && writable",
        "write[i] && writable && (write_address != 8'd70 || write_data != '0)",
        secrets.check_wipe,
        "a wipe",
    ),
    Fault(
        "dropped-bits",
        "ec_port.sv",
        r"32'\(overflows\)",
        "32'(overflows && 1'b0)",
        bus.check_long_numbers,
        "long number",
    ),
]
