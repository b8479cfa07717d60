"""The installed provider, and OpenSSL with and without it.

`scripts/test-openssl` sets POLYRADIX_PROVIDER_PREFIX, and OPENSSL_PREFIX for another OpenSSL than the system's.
"""

import os
import subprocess
from pathlib import Path

import pytest

OPENSSL = Path(os.environ.get("OPENSSL_PREFIX", "/usr"))


class Desk:
    def __init__(self, folder):
        self.folder = folder
        installed = Path(os.environ["POLYRADIX_PROVIDER_PREFIX"], "share/polyradix/openssl.cnf").read_text()
        self.write("ours.cnf", installed.replace("\nmodule =", f"\nlog = {folder}/log\nmodule ="))
        self.write("message", "pay 10")
        self.write("altered", "pay 90")
        self.with_us = {**os.environ, "OPENSSL_CONF": str(folder / "ours.cnf")}
        self.without_us = {**os.environ, "OPENSSL_CONF": os.devnull}
        self.version = tuple(map(int, self.theirs("version").split()[1].split(b".")[:2]))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def run(self, command, environment, fails=False):
        result = subprocess.run(command, env=environment, cwd=self.folder, capture_output=True)
        assert (result.returncode != 0) == fails, result.stderr.decode()
        return result.stdout + result.stderr if fails else result.stdout

    def ours(self, arguments, fails=False):
        return self.run([OPENSSL / "bin/openssl", *arguments.split()], self.with_us, fails)

    def theirs(self, arguments, fails=False):
        return self.run([OPENSSL / "bin/openssl", *arguments.split()], self.without_us, fails)

    def work(self):
        """What the provider has done since this was last asked."""
        log = self.folder / "log"
        lines = set(log.read_text().splitlines())
        log.write_text("")
        return lines

    def key(self, run, curve, name="key"):
        is_own_type = curve in ["Ed25519", "Ed448", "X25519", "X448", "SM2"]
        run(f"genpkey -out {name} -algorithm " + (curve if is_own_type else f"EC -pkeyopt group:{curve}"))
        run(f"pkey -in {name} -pubout -out {name}.pub")

    def certificate(self, curve, name="key"):
        self.key(self.theirs, curve, name)
        names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1"
        self.theirs(f"req -x509 -key {name} {names} -out {name}.crt")

    def compile(self, name):
        paths = [f"-I{OPENSSL}/include", f"-L{OPENSSL}/lib", f"-Wl,-rpath,{OPENSSL}/lib"]
        source = Path(__file__).with_name(f"{name}.c")
        flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-pthread", "-lssl", "-lcrypto"]
        self.run(["cc", source, "-o", name, *paths, *flags], self.without_us)
        return self.folder / name


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
