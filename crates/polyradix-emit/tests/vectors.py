"""The published vectors in POLYRADIX_SHARED."""

import os
from pathlib import Path

import pytest


def text(name):
    if "POLYRADIX_SHARED" not in os.environ:
        pytest.skip("POLYRADIX_SHARED is not set")
    return (Path(os.environ["POLYRADIX_SHARED"]) / "vectors" / name).read_text()


def records(name, curve):
    """The records of a file in NIST's form on this curve. Each has the rest of its section's header as `hash`."""
    found, section = [], {}
    for block in text(name).split("\n\n"):
        lines = block.strip().splitlines()
        for header in (line.strip("[]") for line in lines if line[:3] in ("[P-", "[K-", "[B-")):
            section = dict(zip(["curve", "hash"], header.split(","), strict=False))
        record = dict(line.split(" = ", 1) for line in lines if " = " in line and not line.startswith("#"))
        if len(record) > 1 and (section | record).get("curve") == curve:
            found.append(section | record)
    return found
