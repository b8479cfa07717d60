"""The GIL, Ctrl-C and fork. Nothing here is timed: a call that cannot be stopped would run for hours."""

import _thread
import gc
import itertools
import multiprocessing
import operator
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from support import P256, G

import polyradix
from polyradix import FixedBase, PublicKey

KEY = PublicKey(G)
BATCHES = {
    "products": lambda ks: P256.mul_batch_vartime(ks, threads=2),
    "table": lambda ks: FixedBase(G, "comb:w=4").mul_batch_vartime(ks, threads=2),
    "sum": lambda ks: P256.sum_vartime(ks, itertools.repeat(G), threads=2),
    "signatures": lambda ks: polyradix.verify_batch(
        itertools.compress(itertools.repeat((KEY, b"", b"")), ks), threads=2
    ),
}


@contextmanager
def once_the_gil_is_released(action):
    """Runs `action` on another thread, which cannot take the GIL by force."""
    interval, gate = sys.getswitchinterval(), threading.Event()
    thread = threading.Thread(target=lambda: gate.wait() and action())
    sys.setswitchinterval(1000)
    try:
        thread.start()
        gate.set()
        yield
    finally:
        thread.join()
        sys.setswitchinterval(interval)


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    """A process started in the background ignores it, and Hypothesis's callback in the collector would swallow it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.disable()
    yield
    gc.enable()
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("name", BATCHES)
def test_ctrl_c_stops_a_batch_before_its_end(name):
    # No Python code runs in these iterators, so only the extension can notice the signal.
    rest = iter(range(1, 200_000))
    rows = itertools.chain(filter(None, itertools.starmap(_thread.interrupt_main, [()])), rest)
    with pytest.raises(KeyboardInterrupt):
        BATCHES[name](rows)
    assert 0 < operator.length_hint(rest) < 199_999


@pytest.mark.parametrize("name", BATCHES)
def test_another_thread_runs_during_a_batch(name):
    class Noticed(Exception):
        pass

    def rows():
        while not ran:
            yield 2**200
        raise Noticed

    ran = []
    batch = rows()
    with once_the_gil_is_released(lambda: ran.append(True)), pytest.raises(Noticed):
        BATCHES[name](batch)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: polyradix.cost("optimal:bases=2+3+5", bits=512, model="jacobian", samples=100_000),
        lambda: polyradix.plan(bits=512, fixed_scalar=True, samples=100_000, top=1000),
    ],
)
def test_ctrl_c_from_another_thread_stops_the_lab(endless):
    with pytest.raises(KeyboardInterrupt), once_the_gil_is_released(lambda: signal.raise_signal(signal.SIGINT)):
        endless()


def on_every_core():
    return P256.mul_batch_vartime(range(100)), polyradix.plan(bits=16, model="hessian", top=1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_child_can_use_threads_after_its_parent():
    expected = on_every_core()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(on_every_core) == expected


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's limits and its list of threads")

ON_64_THREADS = """
import polyradix
from polyradix import Curve, FixedBase

curve = Curve("P-256")
G, ks = curve.generator, range(40_000)
products = curve.mul_batch_vartime(ks, threads=64)
assert products[0] == 0 * G and all(p + G == q for p, q in zip(products, products[1:]))
assert FixedBase(G, "comb:w=4").mul_batch_vartime(ks[:5000], threads=64) == products[:5000]
assert curve.sum_vartime(ks, products, threads=64) == sum(k * k for k in ks) * G
print(polyradix.plan(bits=16, model="hessian", top=1, threads=64), polyradix.chain(314159, threads=64))
"""

# A thread that has been joined may stay listed for a moment, with the flag that says that it runs no more.
RUNNING = """
import os, pathlib, polyradix

def running():
    count = 0
    for task in os.listdir("/proc/self/task"):
        try:
            flags = pathlib.Path("/proc/self/task", task, "stat").read_text().rpartition(")")[2].split()[6]
        except OSError:
            continue
        count += not int(flags) & 4
    return count
"""


def printed(program, setup="true"):
    script = f'{setup}; exec "$0" -c "$1"'
    result = subprocess.run(["sh", "-c", script, sys.executable, program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def with_every_thread():
    return printed(ON_64_THREADS)


@on_linux
@pytest.mark.parametrize(
    "shortage",
    [
        "ulimit -v 1000000",
        "ulimit -v 200000",
        "ulimit -v 2000000; export RUST_MIN_STACK=700000000",
        "export RUST_MIN_STACK=1000000000000000000",
    ],
)
def test_calls_go_on_with_fewer_threads(shortage, with_every_thread):
    assert printed(ON_64_THREADS, shortage) == with_every_thread


@on_linux
def test_no_thread_outlives_its_call():
    program = """
curve, counts = polyradix.Curve("P-256"), set()
for rows in [300, 5000] * 20:
    curve.mul_batch_vartime(range(rows), threads=8)
    counts.add(running())
print(counts)
"""
    assert printed(RUNNING + program) == "{1}\n"


@on_linux
def test_fork_waits_for_the_thread_that_an_interruption_left():
    program = """
import signal

def interrupt(*_):
    if running() > 1:
        raise KeyboardInterrupt
    signal.setitimer(signal.ITIMER_REAL, 0.001)

point = polyradix.Curve.weierstrass(2**768 - 825, 5, 49).point(0, 7)
signal.signal(signal.SIGALRM, interrupt)
try:
    interrupt()
    point.mul_vartime(3**646, method="yao:beam=4096")
except KeyboardInterrupt:
    left = running()
    if os.fork() == 0:
        os._exit(0)
    print(left, running())
"""
    assert printed(RUNNING + program) == "2 1\n"
