"""Programs that link OpenSSL, with the provider switched on by the configuration alone."""

import contextlib
import os
import socket
import subprocess
import sys
import time

import pytest

VALGRIND = "valgrind --quiet --error-exitcode=9 --leak-check=full --show-leak-kinds=definite,indirect".split()
VALGRIND += ["--errors-for-leak-kinds=definite,indirect"]
NGINX = """
daemon off; master_process off; pid pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server {
        listen 127.0.0.1:PORT ssl;
        ssl_protocols TLSv1.2 TLSv1.3; ssl_certificate key.crt; ssl_certificate_key key;
        return 200 $ssl_protocol;
    }
}
"""
CLIENT = """
import ssl, sys, urllib.request
print(urllib.request.urlopen(sys.argv[1], context=ssl.create_default_context(cafile="key.crt")).read().decode())
"""

on_the_system = pytest.mark.skipif("OPENSSL_PREFIX" in os.environ, reason="nginx links the system's OpenSSL")


@contextlib.contextmanager
def nginx(desk, environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    desk.write("nginx.conf", NGINX.replace("PORT", str(port)))
    command = ["/usr/sbin/nginx", "-e", "stderr", "-p", desk.folder, "-c", "nginx.conf"]
    with subprocess.Popen(command, env=environment) as server:
        try:
            while server.poll() is None and not (desk.folder / "pid").exists():
                time.sleep(0.01)
            yield f"https://127.0.0.1:{port}/"
        finally:
            server.terminate()


def curl(desk, url, environment, *options, fails=False):
    command = ["curl", "--disable", "--silent", "--show-error", "--noproxy", "*", "--cacert", "key.crt"]
    return desk.run([*command, *options, url], environment, fails)


@on_the_system
@pytest.mark.parametrize("curve, group", [("P-256", "X25519"), ("P-384", "P-384"), ("Ed25519", "P-256")])
def test_nginx_serves_curl_and_python(desk, curve, group):
    desk.certificate(curve)
    with nginx(desk, desk.with_us) as url:
        assert curl(desk, url, desk.without_us, "--curves", group) == b"TLSv1.3"
        assert desk.work() == {f"generate {group}", f"derive {group}", f"sign {curve}"}
        assert curl(desk, url, desk.with_us, "--tls-max", "1.2") == b"TLSv1.2"
        assert f"verify {curve}" in desk.work()
        assert desk.run([sys.executable, "-c", CLIENT, url], {**desk.with_us, "no_proxy": "*"}) == b"TLSv1.3\n"
        assert f"verify {curve}" in desk.work()


@on_the_system
def test_a_bad_signature_fails_the_handshake(desk):
    """The server's key file states the certificate's public key, beside another private key."""
    desk.certificate("P-256")
    der = bytearray(desk.theirs("ec -in key -outform DER"))
    der[20] ^= 1
    (desk.folder / "key.der").write_bytes(der)
    desk.theirs("ec -inform DER -in key.der -out key")
    with nginx(desk, desk.without_us) as url:
        assert b"bad signature" in curl(desk, url, desk.with_us, fails=True)
    assert "verify P-256" in desk.work()


def test_the_contract_holds(desk):
    desk.run([*VALGRIND, desk.compile("contract")], desk.with_us)
    assert {"sign P-384", "verify P-384", "derive K-283"} <= desk.work()


def test_handshakes_leak_nothing(desk):
    desk.certificate("P-256")
    count = "1000" if "POLYRADIX_LONG" in os.environ else "20"
    desk.run([*VALGRIND, desk.compile("handshakes"), "key.crt", "key", "X25519", count], desk.with_us)
    assert desk.work() == {"generate X25519", "derive X25519", "sign P-256", "verify P-256"}


def test_every_group_of_tls_1_3(desk):
    desk.certificate("Ed448")
    program, groups = desk.compile("handshakes"), {name: name for name in ["X25519", "X448", "P-256", "P-384", "P-521"]}
    if desk.version >= (3, 5):
        groups |= {"brainpoolP256r1tls13": "brainpoolP256r1", "X25519MLKEM768": "X25519", "SecP256r1MLKEM768": "P-256"}
    for group, curve in groups.items():
        desk.run([program, "key.crt", "key", group, "1"], desk.with_us)
        assert f"derive {curve}" in desk.work()
