"""NIST's vectors for ECDH, key pairs, the validation of public keys and ECDSA verification."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from .device import CHECK, Device, Status, X, Y

CURVES = ("P-192", "P-224", "P-256", "P-384", "P-521")


def vectors() -> Path | None:
    shared = os.environ.get("POLYRADIX_SHARED")
    return Path(shared) / "vectors/nist-cavp" if shared else None


def records(path: Path, curve: str, last: str) -> Iterator[dict[str, str]]:
    """Each record of the curve's sections, up to its field `last`, with the section's hash."""
    section, record = [""], {}
    for line in path.read_text().splitlines():
        if line.startswith(("[P-", "[K-", "[B-")):
            section = line.strip("[] ").split(",")
        elif " = " in line and section[0] == curve:
            name, value = line.split(" = ", 1)
            record[name] = value.strip()
            if name == last:
                yield record | {"hash": section[-1]}


def numbers(record: dict[str, str], *names: str) -> tuple[int, ...]:
    return tuple(int(record[name], 16) for name in names)


def check(device: Device, home: Path, stride: int) -> int:
    """Runs one vector in `stride`, and all those of validation. Returns how many."""
    name = device.curve.name
    exchanges = list(records(home / "KAS_ECC_CDH_PrimitiveTest.txt", name, "ZIUT"))[::stride]
    pairs = list(records(home / "KeyPair.rsp", name, "Qy"))[::stride]
    keys = list(records(home / "PKV.rsp", name, "Result"))
    signatures = list(records(home / "SigVer.rsp", name, "Result"))
    signatures = [r for verdict in "PF" for r in [r for r in signatures if r["Result"][0] == verdict][::stride]]
    device.expect(all([exchanges, pairs, keys, signatures]), True, "looking for NIST's vectors")

    for record in exchanges:
        key, shared = numbers(record, "dIUT", "ZIUT")
        device.set_key(key)
        device.expect(device.mul_key(numbers(record, "QCAVSx", "QCAVSy"))[0], shared, f"ECDH {record['COUNT']}")
    for record in pairs:
        found = device.mul_vartime(int(record["d"], 16), device.curve.generator)
        device.expect(found, numbers(record, "Qx", "Qy"), f"the key pair of {record['d']}")
    # Some coordinates are too long for the driver's arguments, and some even for the registers.
    keys = [record for record in keys if max(numbers(record, "Qx", "Qy")) >> 32 * device.words == 0]
    for record in keys:
        for offset, coordinate in zip((X, Y), numbers(record, "Qx", "Qy"), strict=True):
            device.write_number(offset, coordinate)
        wanted = Status.OK if record["Result"][0] == "P" else Status.BAD_POINT
        device.expect(device.run(CHECK), wanted, f"validating {record['Qx']}")
    for record in signatures:
        digest = hashlib.new(record["hash"].replace("-", "").lower(), bytes.fromhex(record["Msg"])).digest()
        found = device.verify(numbers(record, "Qx", "Qy"), digest, *numbers(record, "R", "S"))
        device.expect(found, Status.OK if record["Result"][0] == "P" else Status.BAD_SIGNATURE, f"R = {record['R']}")
    return len(exchanges + pairs + keys + signatures)
