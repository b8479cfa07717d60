"""Emitted code, built for a Cortex-M or a RISC-V core and run under Unicorn."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import unicorn
from toolchain import Build
from tracer import Tally, attach
from unicorn import arm_const, riscv_const

FLASH, RAM, SIZE = 0x0010_0000, 0x2000_0000, 1 << 20
STACK = RAM + (1 << 17)
OUT, SCALAR, POINT = (STACK + 1024 * i for i in (1, 2, 3))
# The table of position-independent code, to which r9 points.
OFFSETS = FLASH + SIZE // 2
RETURN = FLASH + SIZE - 4
PAINT = b"\xa5"
# The build that the figures in a header are for.
REFERENCE = Build("cortex-m4", "gcc", "-O2")


@dataclass
class Run:
    """What one call did. `trace` is a hash of each block of instructions and, if asked for, each address of data."""

    status: int
    output: bytes
    instructions: int
    trace: int
    # The stack after the return, as far down as it was written.
    residue: bytes

    @property
    def stack(self) -> int:
        return len(self.residue)


class Firmware:
    """A function of the files in `folder`. `image` is what goes into flash."""

    def __init__(
        self, folder: Path, function: str, files: tuple[str, ...] = ("ec_mul.c",), build: Build = REFERENCE
    ) -> None:
        build.link(folder, function, files)
        subprocess.run([build.tool("objcopy"), "-O", "binary", "firmware", "firmware.bin"], cwd=folder, check=True)
        self.build = build
        self.image = (folder / "firmware.bin").read_bytes()
        self.entry = int.from_bytes((folder / "firmware").read_bytes()[24:28], "little")

    def _core(self) -> tuple[unicorn.Uc, int]:
        """A core at the start of a call, and the register of its result."""
        if self.build.is_arm:
            cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
            cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M33)
            arm = {"R0": OUT, "R1": SCALAR, "R2": POINT, "R9": OFFSETS, "SP": STACK, "LR": RETURN | 1}
            for name, value in arm.items():
                cpu.reg_write(getattr(arm_const, f"UC_ARM_REG_{name}"), value)
            return cpu, arm_const.UC_ARM_REG_R0
        cpu = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
        for name, value in {"A0": OUT, "A1": SCALAR, "A2": POINT, "SP": STACK, "RA": RETURN}.items():
            cpu.reg_write(getattr(riscv_const, f"UC_RISCV_REG_{name}"), value)
        return cpu, riscv_const.UC_RISCV_REG_A0

    def run(self, k: bytes = b"", point: bytes = b"", length: int = 0, traced: bool = False) -> Run:
        """Calls it with room for an output of `length` bytes."""
        cpu, result = self._core()
        cpu.mem_map(FLASH, SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        cpu.mem_map(RAM, SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        for address, data in [(FLASH, self.image), (RAM, PAINT * (STACK - RAM)), (SCALAR, k), (POINT, point)]:
            cpu.mem_write(address, data)
        tally = Tally(thumb=self.image if self.build.is_arm else None, flash=FLASH)
        attach(cpu, tally, with_data=traced)
        cpu.emu_start(self.entry, RETURN, timeout=60 * unicorn.UC_SECOND_SCALE)
        return Run(
            status=(cpu.reg_read(result) ^ 1 << 31) - (1 << 31),
            output=bytes(cpu.mem_read(OUT, length)),
            instructions=tally.instructions,
            residue=bytes(cpu.mem_read(RAM, STACK - RAM).lstrip(PAINT)),
            trace=tally.trace,
        )
