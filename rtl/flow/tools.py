"""Runs the outside tools."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

from .design import RTL

Item = TypeVar("Item")
Result = TypeVar("Result")


class ToolError(Exception):
    """A tool failed. The message holds what it printed."""


def run(*command: str | Path, stdin: str = "", silent: bool = False) -> str:
    """The command's output. If it must be `silent`, a warning fails it too."""
    if not shutil.which(command[0]):
        sys.exit(f"error: please install {command[0]}")
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode != 0 or (silent and (done.stdout or done.stderr)):
        raise ToolError(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


@cache
def command() -> str | Path:
    """POLYRADIX, except that the repository's script gives way to the program it builds: cargo is slow to start."""
    script = RTL.parent / "scripts/polyradix"
    given = os.environ.get("POLYRADIX", script)
    run(given, "--version")
    built = Path(os.environ.get("CARGO_TARGET_DIR", RTL.parent / "target")) / "release/polyradix"
    return built if Path(given).resolve() == script and built.exists() else given


def each(job: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Maps the job over the items, JOBS at a time, up to the first failure."""
    with ThreadPoolExecutor(int(os.environ.get("JOBS", "2"))) as pool:
        return list(pool.map(job, items))


def folder(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    return path


def flags(prefix: str, parameters: Mapping[str, int]) -> list[str]:
    return [f"{prefix}{name}={value}" for name, value in parameters.items()]


def yosys(sources: Sequence[Path], top: str, parameters: Mapping[str, int], script: str) -> None:
    """Elaborates the design, refuses a latch, a loop or a wire with no single driver, and runs the script."""
    settings = "".join(f" -chparam {name} {value}" for name, value in parameters.items())
    checks = "proc; select -assert-none t:$*latch*; flatten; opt_clean; check -assert"
    read = f"read_verilog -sv -defer {' '.join(map(str, sources))}"
    run("yosys", "-q", "-p", f"{read}; hierarchy -check -top {top}{settings}; rename -top {top}; {checks}; {script}")


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
