"""Fresh keys, signatures and secrets from the `openssl` command."""

import re
import subprocess

# A curve that the library has no name for: its order is longer than its field, and it has an endomorphism.
CUSTOM = "secp224k1"


def openssl(*arguments, given=None):
    return subprocess.run(["openssl", *map(str, arguments)], input=given, stdout=subprocess.PIPE, check=True).stdout


def curve_argument(name, folder):
    """What `--curve` takes."""
    if name != CUSTOM:
        return name
    openssl("ecparam", "-name", name, "-param_enc", "explicit", "-out", folder / "curve.pem")
    return folder / "curve.pem"


class Key:
    def __init__(self, name, path):
        self.path, self.is_25519 = path, name.endswith("25519")
        curve = ["EC", "-pkeyopt", f"group:{name}", *["-pkeyopt", "encoding:explicit"] * (name == CUSTOM)]
        openssl("genpkey", "-algorithm", *([name] if self.is_25519 else curve), "-out", path)
        text = openssl("pkey", "-in", path, "-text", "-noout").decode()
        self.private, point = (
            bytes.fromhex(re.sub(r"[:\s]", "", part)) for part in re.findall(r"(?:priv|pub):\n((?: +.*\n)+)", text)
        )
        self.public = point if self.is_25519 else point[1:]
        self.der = openssl("pkey", "-in", path, "-pubout", "-outform", "der")

    def compressed(self):
        der = openssl("pkey", "-in", self.path, "-pubout", "-outform", "der", "-ec_conv_form", "compressed")
        return der[-1 - len(self.public) // 2 :]

    def _on(self, data, *arguments):
        self.path.with_suffix(".in").write_bytes(data)
        options = ["-inkey", self.path, "-in", self.path.with_suffix(".in"), *["-rawin"] * self.is_25519]
        return openssl("pkeyutl", *options, *arguments)

    def sign(self, data):
        return self._on(data, "-sign")

    def check(self, data, signature):
        self.path.with_suffix(".sig").write_bytes(signature)
        self._on(data, "-verify", "-sigfile", self.path.with_suffix(".sig"))

    def agree(self, peer):
        self.path.with_suffix(".peer").write_bytes(peer.der)
        peer_options = ["-peerkey", self.path.with_suffix(".peer"), "-peerform", "der"]
        return openssl("pkeyutl", "-derive", "-inkey", self.path, *peer_options)
