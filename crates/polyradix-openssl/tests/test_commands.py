"""The `openssl` command through the provider, against the default one."""

import os

import pytest

CURVES = "P-256 P-384 P-521 secp256k1 brainpoolP256r1 K-283 B-163".split()
if "POLYRADIX_LONG" in os.environ:
    CURVES += "secp160r1 P-192 P-224 K-163 K-233 K-409 K-571 B-233 B-283 B-409 B-571 brainpoolP256t1".split()
    CURVES += [f"brainpoolP{bits}{kind}1" for bits in (160, 192, 224, 320, 384, 512) for kind in "rt"]


@pytest.mark.parametrize("curve", CURVES)
def test_ecdsa_crosses(desk, curve):
    for signer, verifier, done in [(desk.ours, desk.theirs, "sign"), (desk.theirs, desk.ours, "verify")]:
        desk.key(signer, curve)
        desk.theirs("pkey -in key -check -noout")
        signer("dgst -sha384 -sign key -out sig message")
        verifier("dgst -sha384 -verify key.pub -signature sig message")
        verifier("dgst -sha384 -verify key.pub -signature sig altered", fails=True)
        signer("pkeyutl -sign -inkey key -in message -out sig")
        verifier("pkeyutl -verify -pubin -inkey key.pub -in message -sigfile sig")
        assert desk.work() - {f"generate {curve}"} == {f"{done} {curve}"}


@pytest.mark.parametrize(
    "curve, options",
    [
        ("Ed25519", ""),
        ("Ed448", ""),
        ("SM2", "-digest sm3"),
        ("SM2", "-digest sm3 -pkeyopt distid:alice"),
        ("Ed25519", "-pkeyopt instance:Ed25519ctx -pkeyopt context-string:x"),
        ("Ed448", "-pkeyopt instance:Ed448ph"),
    ],
)
def test_other_signatures_cross(desk, curve, options):
    if "instance" in options and desk.version < (3, 2):
        pytest.skip("the default provider has no instances yet")
    for signer, verifier, done in [(desk.ours, desk.theirs, "sign"), (desk.theirs, desk.ours, "verify")]:
        desk.key(signer, curve)
        signer(f"pkeyutl -sign -rawin -inkey key -in message -out sig {options}")
        verify = f"pkeyutl -verify -rawin -pubin -inkey key.pub -sigfile sig {options} -in"
        verifier(f"{verify} message")
        verifier(f"{verify} altered", fails=True)
        assert desk.work() - {f"generate {curve}"} == {f"{done} {curve}"}


@pytest.mark.parametrize("curve", [*CURVES, "X25519", "X448"])
def test_both_ends_agree(desk, curve):
    desk.key(desk.ours, curve)
    desk.key(desk.theirs, curve, "peer")
    shared = desk.ours("pkeyutl -derive -inkey key -peerkey peer.pub")
    assert shared == desk.theirs("pkeyutl -derive -inkey peer -peerkey key.pub")
    assert desk.work() == {f"generate {curve}", f"derive {curve}"}


@pytest.mark.parametrize("curve", ["P-256", "P-521", "Ed25519", "Ed448", "SM2"])
def test_certificates_cross(desk, curve):
    for issuer, verifier in [(desk.ours, desk.theirs), (desk.theirs, desk.ours)]:
        desk.key(issuer, curve, "root")
        issuer("req -x509 -key root -subj /CN=root -addext basicConstraints=CA:true -out root.crt")
        verifier("req -newkey ec -pkeyopt group:P-384 -noenc -keyout leaf -subj /CN=leaf -out leaf.csr")
        issuer("x509 -req -in leaf.csr -CA root.crt -CAkey root -out leaf.crt")
        verifier("verify -check_ss_sig -CAfile root.crt leaf.crt")
        assert desk.work() & {f"sign {curve}", f"verify {curve}"}


def test_a_key_keeps_its_encoding(desk):
    for option, shown in [("ec_param_enc:explicit", b"Field Type"), ("point-format:compressed", b"pub:\n    0")]:
        desk.ours(f"genpkey -algorithm EC -pkeyopt group:P-256 -pkeyopt {option} -out key")
        text = desk.theirs("pkey -in key -text -noout")
        assert shown in text and (b"pub:\n    04" in text) == ("explicit" in option)
    desk.ours("ecparam -name secp384r1 -genkey -out key")
    assert b"secp384r1" in desk.ours("pkey -in key -check -text -noout")


def test_other_keys_stay_with_the_default_provider(desk):
    desk.key(desk.theirs, "secp224k1")
    desk.ours("dgst -sign key -out sig message")
    desk.ours("dgst -verify key.pub -signature sig message")
    assert b"provider=default" in desk.ours("genpkey -algorithm EC -pkeyopt group:secp224k1", fails=True)
    desk.ours("genpkey -propquery provider=default -algorithm EC -pkeyopt group:secp224k1")
    assert desk.work() == set()


def test_what_is_not_supported_is_refused(desk):
    desk.key(desk.ours, "P-256")
    assert b"not supported" in desk.ours("dgst -md5 -sign key message", fails=True)
    assert b"not supported" in desk.ours("dgst -sign key -sigopt distid:x message", fails=True)
    assert desk.work() == {"generate P-256"}


def test_the_speed_command(desk):
    desk.ours("speed -seconds 1 ecdhp256")
    assert "derive P-256" in desk.work()
