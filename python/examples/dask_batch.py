"""Spreads a batch over a Dask cluster: each worker makes, multiplies and stores its own rows. Needs dask[distributed].

For real machines, give `Client` your scheduler's address, install polyradix on each, and write to shared storage.
"""

from pathlib import Path

from distributed import Client, LocalCluster

from polyradix import Curve, Point

ROWS, PER_TASK = 80_000, 10_000


def multiply(point: Point, scalars: range, folder: Path) -> Point:
    """Writes each product to a file, and returns their sum. Dask gives a task one thread, so it uses one."""
    products = point.curve.mul_batch_vartime(scalars, point, threads=1)
    (folder / f"products-{scalars[0]:x}.bin").write_bytes(b"".join(p.to_bytes(compressed=True) for p in products))
    return sum(products, point.curve.identity)


def main() -> None:
    point, scalars = 7 * Curve("secp256k1").generator, range(2**255, 2**255 + ROWS)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        # Points and curves pickle, so they travel to the workers and back.
        parts = [scalars[start : start + PER_TASK] for start in range(0, ROWS, PER_TASK)]
        sums = client.gather([client.submit(multiply, point, part, Path.cwd()) for part in parts])
    assert sum(sums, point.curve.identity) == sum(scalars) * point
    print(f"{ROWS} products in {len(parts)} files; their sum is right")


if __name__ == "__main__":
    main()
