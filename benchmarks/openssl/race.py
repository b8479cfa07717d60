"""Runs OpenSSL under the configuration that is named, and under none, in a folder that has the program `handshakes`."""

import os
import subprocess
import sys

AGREEMENTS = {"P-256": "p256", "X25519": "x25519", "P-384": "p384", "brainpoolP256r1": "brp256r1", "K-283": "k283"}
SIGNATURES = {"P-256": "ecdsap256", "P-384": "ecdsap384", "Ed25519": "ed25519", "Ed448": "ed448", "SM2": "curveSM2"}
HANDSHAKES = [("P-256", "X25519"), ("P-384", "P-384"), ("Ed25519", "X25519")]
SIDES = [os.devnull, sys.argv[1]]


def run(command: str, configuration: str) -> str:
    environment = {**os.environ, "OPENSSL_CONF": configuration}
    return subprocess.run(command.split(), env=environment, capture_output=True, text=True, check=True).stdout


def speed(algorithm: str, configuration: str) -> list[float]:
    """The operations in a second: agreements, or signatures and verifications."""
    fields = run(f"openssl speed -mr -seconds 1 {algorithm}", configuration).splitlines()[-1].split(":")
    return [float(fields[3])] if algorithm.startswith("ecdh") else [float(rate) for rate in fields[-2:]]


def row(job: str, without: float, with_us: float) -> None:
    print(f"| {job} | {without:,.0f} | {with_us:,.0f} | {with_us / without:.2f} |", flush=True)


def main() -> None:
    print("| In a second | Without | With polyradix | Ratio |\n|---|---|---|---|")
    for curve, name in AGREEMENTS.items():
        row(f"Key agreement, {curve}", *(speed(f"ecdh{name}", side)[0] for side in SIDES))
    for curve, name in SIGNATURES.items():
        without, with_us = (speed(name, side) for side in SIDES)
        for i, job in enumerate(["Signing", "Verifying"]):
            row(f"{job}, {curve}", without[i], with_us[i])
    for curve, group in HANDSHAKES:
        algorithm = curve if curve == "Ed25519" else f"ec -pkeyopt group:{curve}"
        run(f"openssl req -x509 -newkey {algorithm} -noenc -keyout key -subj /CN=localhost -out crt", os.devnull)
        rates = [[float(run(f"./handshakes crt key {group} 400", side)) for side in SIDES] for _ in range(2)]
        row(f"TLS 1.3 handshakes, {curve} and {group}", *map(max, zip(*rates, strict=True)))


main()
