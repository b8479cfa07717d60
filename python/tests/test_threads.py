"""The GIL, Ctrl-C and fork. Nothing here is timed: a call that cannot be stopped would run for hours."""

import _thread
import gc
import itertools
import multiprocessing
import operator
import os
import signal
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
