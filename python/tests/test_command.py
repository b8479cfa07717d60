import signal
import subprocess

import ecdsa
from support import COMMAND, command

import polyradix


def test_the_installed_command_multiplies():
    product = 12345 * ecdsa.NIST256p.generator
    assert command("mul", "--curve", "P-256", "12345").stdout == f"x = {product.x():#066x}\ny = {product.y():#066x}\n"
    assert command("--version").stdout == f"polyradix {polyradix.__version__}\n"


def test_bad_input_exits_with_2():
    result = command("mul", "--curve", "P-257", "1")
    assert (result.returncode, result.stdout) == (2, "") and "unknown curve" in result.stderr


def test_ctrl_c_ends_the_command():
    with subprocess.Popen(
        [COMMAND, "sum", "--curve", "P-256", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so the command is reading by the time that this returns.
        process.stdin.write(b"k\n" + (b"0" * 999 + b"\n") * 2000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (-signal.SIGINT, b"")


def test_a_closed_stdout_loses_no_key():
    result = subprocess.run(["sh", "-c", '"$0" keygen --curve P-256 >&-', COMMAND], capture_output=True, text=True)
    assert result.returncode == 2 and "stdout: it is closed" in result.stderr
    assert subprocess.run([COMMAND, "keygen", "--curve", "P-256"], stdout=subprocess.DEVNULL).returncode == 0
