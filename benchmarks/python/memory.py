"""The peak memory of a batch, each size in a process of its own."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import table

from polyradix import Curve


def peak() -> int:
    """In bytes, as Linux reports it. `getrusage` would start from the parent's peak."""
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def growth(count: int) -> int:
    curve, rng = Curve("P-256"), random.Random(1)
    curve.mul_batch_vartime(range(512))
    before = peak()
    products = curve.mul_batch_vartime(rng.getrandbits(256) for _ in range(count))
    assert len(products) == count
    return peak() - before


def row(count: int) -> list[str]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        grown = pool.submit(growth, count).result()
    return [f"{count:,}", f"{grown / 2**20:.1f}", f"{grown / count:.0f}"]


def run() -> None:
    table(["Rows of k·G on P-256", "Peak memory added, MiB", "Bytes a row"], map(row, (100_000, 300_000, 1_000_000)))
