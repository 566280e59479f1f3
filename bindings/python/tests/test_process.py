"""Ctrl-C, threads and fork. A test that could hang runs in a process of its own, where a hang is a failure."""

import os
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from wavemeet import Lock, Space

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and POSIX signals")

# Each runs for hours, or for ever, unless it is interrupted.
ENDLESS = {
    "one thread": "Perm('cube3').distance(scramble=SCRAMBLE, threads=1, max_states=10**18)",
    "two threads": "Perm('cube3').distance(scramble=SCRAMBLE, threads=2, max_states=10**18)",
    "many short pairs": "Lock().pair_distances([('0000000', '5555555')] * 10**5, method='bfs', threads=2)",
    "a long pair": "Perm('pancake').pair_distances([([0], None), (STACK, None)], method='bfs', threads=2)",
    "python function": "Space(lambda n: [n + 1]).distance(0, -1)",
    "all paths": "collections.deque(Lock().all_paths('00000', '55555'), maxlen=0)",
}
PREAMBLE = """
import collections, os, signal, sys, threading, time
from wavemeet import *
SCRAMBLE = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
STACK = [*range(0, 16, 2), *range(1, 16, 2)]
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


def output_of(script):
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", PREAMBLE + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@posix_only
@pytest.mark.parametrize("search", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_interrupts(search):
    # The signal comes from outside, as a terminal's does, once the search has had time to start.
    script = f"""
        if os.fork() == 0:
            time.sleep(0.5)
            os.kill(os.getppid(), signal.SIGINT)
            os._exit(0)
        try:
            {search}
        except KeyboardInterrupt:
            print("interrupted", Lock().distance("00", "55"))
    """
    assert output_of(script) == ["interrupted", "10"]


@posix_only
def test_a_handlers_own_exception_ends_the_search_and_the_puzzle_lives_on():
    script = """
        signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
        cube = Perm("cube3")
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            cube.distance(scramble=SCRAMBLE, max_states=10**18)
        except ZeroDivisionError:
            print(cube.distance(scramble="R U", method="bidirectional"))
    """
    assert output_of(script) == ["2"]


def test_a_search_releases_the_gil():
    # With so long a switch interval, the main thread runs again only if the search lets go of the GIL.
    script = """
        sys.setswitchinterval(1000)
        cube, started = Perm("cube3"), threading.Event()

        def search():
            started.set()
            cube.distance(scramble=SCRAMBLE, threads=1, max_states=10**18)

        thread = threading.Thread(target=search, daemon=True)
        thread.start()
        started.wait()
        print(thread.is_alive())
    """
    assert output_of(script) == ["True"]


@posix_only
def test_a_child_forked_after_a_parallel_search_searches_in_parallel():
    script = """
        def count():
            return pancakes.census(range(9), threads=2).states

        def has_helpers():
            return sys.platform != "linux" or len(os.listdir("/proc/self/task")) > 1

        pancakes = Perm("pancake")
        print(count(), has_helpers(), flush=True)
        if os.fork() == 0:
            signal.alarm(100)
            print(count(), has_helpers(), flush=True)
            os._exit(0)
        print(os.wait()[1], count())
    """
    assert output_of(script) == ["362880", "True", "362880", "True", "0", "362880"]


@pytest.mark.parametrize("puzzle", [Lock(turn="up"), Space(lambda state: [str((int(state) + 1) % 10)])])
def test_threads_share_a_puzzle(puzzle):
    with ThreadPoolExecutor(4) as pool:
        distances = list(pool.map(lambda goal: puzzle.shortest_path("0", goal).distance, "0123456789" * 50))
    assert distances == list(range(10)) * 50
