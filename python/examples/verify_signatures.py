"""Verifies 10,000 brainpoolP256r1 signatures from 20 signers, and finds the altered messages. Needs cryptography."""

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import polyradix

# What arrives from elsewhere: keys as PEM, and signed messages.
signers = [ec.generate_private_key(ec.BrainpoolP256R1()) for _ in range(20)]
pems = [
    signer.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    for signer in signers
]
messages = [b"reading %d" % i for i in range(10_000)]
signatures = [signers[i % 20].sign(message, ec.ECDSA(hashes.SHA256())) for i, message in enumerate(messages)]
messages[17] = messages[9_001] = b"altered"

keys = [polyradix.PublicKey.decode(pem) for pem in pems]
verdicts = polyradix.verify_batch((keys[i % 20], messages[i], signatures[i]) for i in range(10_000))
print(sum(verdicts), "verified; refused:", [i for i, holds in enumerate(verdicts) if not holds])
