"""Cross compilers for the 32-bit cores that Unicorn runs."""

import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

STRICT = "-std=c99 -Wall -Wextra -Werror -pedantic".split()
# That compiler comes without a C library.
RISC_V = ["-mabi=ilp32", "-ffreestanding"]
CLANG_ARM = ["--target=arm-none-eabi", "-mfloat-abi=soft"]
CLANG_RISC_V = ["--target=riscv32", "-mno-relax"]
# With a hook on memory, Unicorn goes astray after the conditional return that Clang puts behind a canary's check.
PLAIN_RETURNS = ["-mllvm", "-disable-ifcvt-simple", "-mllvm", "-disable-ifcvt-simple-false"]


@dataclass(frozen=True)
class Build:
    """`core` is an Arm CPU such as cortex-m0plus, or a RISC-V architecture such as rv32i."""

    core: str = "cortex-m4"
    compiler: str = "gcc"
    flags: str = "-O2"

    def __str__(self) -> str:
        return f"{self.core} {self.compiler} {self.flags}"

    @property
    def is_arm(self) -> bool:
        return self.core.startswith("cortex")

    def tool(self, name: str) -> str:
        return f"{'arm-none-eabi' if self.is_arm else 'riscv64-unknown-elf'}-{name}"

    def machine(self) -> list[str]:
        return [f"-mcpu={self.core}", "-mthumb"] if self.is_arm else [f"-march={self.core}", *RISC_V]

    def link(self, folder: Path, function: str, files: tuple[str, ...], is_strict: bool = True) -> None:
        """Writes `firmware`, which starts at `function`. The only library is libgcc."""
        options = [*self.machine(), *STRICT * is_strict, *self.flags.split()]
        linking = ["-e", function, "-T", str(Path(__file__).with_name("firmware.ld"))]
        linking += ["--gc-sections"] * ("-ffunction-sections" in options)
        library = libgcc(Build(self.core))
        if self.compiler == "gcc":
            command = [self.tool("gcc"), *options, "-nostdlib", ",".join(["-Wl", *linking]), *files, library]
        else:
            # Clang's driver cannot pass these targets' bitcode to a linker.
            tuning = PLAIN_RETURNS * ("-fstack-protector-all" in options)
            objects = [f"{i}.o" for i in range(len(files))]
            for file, compiled in zip(files, objects, strict=True):
                target = CLANG_ARM if self.is_arm else CLANG_RISC_V
                subprocess.run(
                    ["clang", *target, *options, *tuning, "-c", file, "-o", compiled], cwd=folder, check=True
                )
            command = ["ld.lld", *tuning, *linking, *objects, library]
        subprocess.run([*command, "-o", "firmware"], cwd=folder, check=True)


# The builds that the figures in a header are for.
REFERENCES = {
    "portable": Build("cortex-m4"),
    "cortex-m0": Build("cortex-m0plus"),
    "cortex-m4": Build("cortex-m4"),
    "rv32im": Build("rv32im"),
}


@cache
def libgcc(build: Build) -> str:
    command = [build.tool("gcc"), *build.machine(), "-print-libgcc-file-name"]
    return subprocess.check_output(command, text=True).strip()
