"""Emitted code, built for a Cortex-M or a RISC-V core and run under Unicorn."""

import ctypes
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import unicorn
from toolchain import REFERENCES, Build
from tracer import TIMINGS, Tally, attach
from unicorn import arm_const, riscv_const

FLASH, RAM, SIZE = 0x0010_0000, 0x2000_0000, 1 << 20
STACK = RAM + (1 << 15)
# Each argument that is bytes has this much room, above the stack.
BUFFER = 4096
# The table of position-independent code, to which r9 points.
OFFSETS = FLASH + SIZE // 2
RETURN = FLASH + SIZE - 4
PAINT = b"\xa5"


@dataclass
class Run:
    """What one call did. `trace` is a hash of each block of instructions and, if asked for, each address of data."""

    status: int
    # What the first argument points to.
    output: bytes
    trace: int
    # The stack after the return, as far down as it was written.
    residue: bytes
    # For each halfword of the image, the counts of the blocks that start there.
    instructions_at: list[int]
    cycles_at: list[int]

    @property
    def stack(self) -> int:
        return len(self.residue)

    @property
    def instructions(self) -> int:
        return sum(self.instructions_at)

    @property
    def cycles(self) -> int:
        return sum(self.cycles_at)


@dataclass
class Symbol:
    address: int
    size: int

    @property
    def halfwords(self) -> slice:
        return slice((self.address - FLASH) // 2, (self.address - FLASH + self.size) // 2)


class Firmware:
    """The files in `folder`, with `function` as their entry. `image` is what goes into flash."""

    def __init__(
        self,
        folder: Path,
        function: str,
        files: tuple[str, ...] = ("ec_mul.c",),
        build: Build = REFERENCES["cortex-m4"],
        is_strict: bool = True,
    ) -> None:
        build.link(folder, function, files, is_strict)
        subprocess.run([build.tool("objcopy"), "-O", "binary", "firmware", "firmware.bin"], cwd=folder, check=True)
        self.build, self.function = build, function
        self.image = (folder / "firmware.bin").read_bytes()
        self._listing = subprocess.check_output([build.tool("nm"), "-S", "firmware"], cwd=folder, text=True)

    @cached_property
    def symbols(self) -> dict[str, Symbol]:
        rows = [row for row in map(str.split, self._listing.splitlines()) if len(row) == 4]
        return {name: Symbol(int(address, 16), int(size, 16)) for address, size, _, name in rows}

    @cached_property
    def _halfwords_of_code(self) -> int:
        """The image of position-independent code has a long gap before its table."""
        return len(self.image[: OFFSETS - FLASH].rstrip(b"\0")) // 2 + 2

    def _core(self, arguments: list[int]) -> tuple[unicorn.Uc, int]:
        """A core at the start of a call, and the register of its result."""
        if self.build.is_arm:
            cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
            cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M33)
            arm = {f"R{i}": value for i, value in enumerate(arguments[:4])}
            for name, value in (arm | {"R9": OFFSETS, "SP": STACK, "LR": RETURN | 1}).items():
                cpu.reg_write(getattr(arm_const, f"UC_ARM_REG_{name}"), value)
            return cpu, arm_const.UC_ARM_REG_R0
        cpu = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
        for name, value in (
            {f"A{i}": value for i, value in enumerate(arguments)} | {"SP": STACK, "RA": RETURN}
        ).items():
            cpu.reg_write(getattr(riscv_const, f"UC_RISCV_REG_{name}"), value)
        return cpu, riscv_const.UC_RISCV_REG_A0

    def call(self, function: str, *arguments: bytes | int, traced: bool = False) -> Run:
        """Bytes are passed by their address."""
        values = [a if isinstance(a, int) else STACK + BUFFER * (i + 1) for i, a in enumerate(arguments)]
        cpu, result = self._core(values)
        cpu.mem_map(FLASH, SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        cpu.mem_map(RAM, SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        cpu.mem_write(FLASH, self.image)
        cpu.mem_write(RAM, PAINT * (STACK - RAM) + b"".join(value.to_bytes(4, "little") for value in values[4:]))
        buffers = [(value, a) for value, a in zip(values, arguments, strict=True) if isinstance(a, bytes)]
        for address, data in buffers:
            cpu.mem_write(address, data)
        instructions, cycles = ((ctypes.c_uint32 * self._halfwords_of_code)() for _ in range(2))
        tally = Tally(self.image, FLASH, TIMINGS.get(self.build.core, 0), instructions, cycles)
        attach(cpu, tally, with_data=traced)
        cpu.emu_start(self.symbols[function].address | self.build.is_arm, RETURN, timeout=60 * unicorn.UC_SECOND_SCALE)
        return Run(
            status=(cpu.reg_read(result) ^ 1 << 31) - (1 << 31),
            output=bytes(cpu.mem_read(buffers[0][0], len(buffers[0][1]))) if buffers else b"",
            trace=tally.trace,
            residue=bytes(cpu.mem_read(RAM, STACK - RAM).lstrip(PAINT)),
            instructions_at=instructions[:],
            cycles_at=cycles[:],
        )

    def run(self, k: bytes = b"", point: bytes = b"", length: int = 0, traced: bool = False) -> Run:
        """Calls the entry with room for an output of `length` bytes."""
        return self.call(self.function, bytes(length), k, point, traced=traced)
