"""Running `emit`."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def command(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", "polyradix", *map(str, arguments)], capture_output=True, text=True)


def emit(folder: Path, curve: object, options: str) -> Any:
    """The report, from its JSON."""
    result = command("emit", "--curve", curve, "--output", folder, "--format", "json", *options.split())
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def least_flash(curve: object, options: str) -> int:
    """What the refusal of too small a budget asks for."""
    refusal = command("emit", "--curve", curve, "--output", ".", "--max-flash", 1, *options.split()).stderr
    return int(refusal.split("the least that would do is --max-flash ")[1].split(";")[0])
