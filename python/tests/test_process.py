import os
import signal
import subprocess
import sys
import threading

import pytest

import bellvec
from bellvec import _jvm


@pytest.fixture
def keyboard():
    """A process that was started in the background ignores the signal, and the solve would then run for hours."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("keyboard")
def test_ctrl_c_stops_a_solve_that_shows_progress():
    shown = []

    def press_once_solving(task, fraction):
        shown.append(fraction)
        if task.startswith("Solving"):
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        bellvec.solve(
            "grid:size=300", horizon=10**7, first_step_only=True, method="value-iteration", progress=press_once_solving
        )
    assert all(0 <= fraction <= 1 for fraction in shown)
    assert bellvec.solve("riverswim", discount=0.9).converged


def test_threads_can_call_at_once():
    values = {}

    def solve(discount):
        values[discount] = bellvec.solve("grid:size=30", discount=discount).value

    threads = [threading.Thread(target=solve, args=(discount,)) for discount in (0.9, 0.95, 0.99)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert values == {
        discount: bellvec.solve("grid:size=30", discount=discount).value for discount in (0.9, 0.95, 0.99)
    }


@pytest.mark.parametrize("then", ["", "solve()", "in_thread()"])
def test_the_process_exits_after_a_first_call_from_a_thread(then):
    program = f"""
import bellvec, threading
def solve():
    print(bellvec.solve("riverswim", discount=0.9).converged)
def in_thread():
    thread = threading.Thread(target=solve)
    thread.start()
    thread.join()
in_thread()
{then}
"""
    ended = subprocess.run([sys.executable, "-c", program], timeout=300, capture_output=True, text=True, check=True)
    assert ended.stdout.split() == ["True"] * (2 if then else 1)


def test_the_vector_kernels_run_and_the_versions_agree():
    installation = bellvec.info()
    assert installation.kernels == "vector"
    assert installation.version == bellvec.__version__


def test_an_old_jdk_is_passed_over(tmp_path, monkeypatch):
    for version in "17.0.2", "25":
        (tmp_path / version / "lib/server").mkdir(parents=True)
        (tmp_path / version / "lib/server/libjvm.so").touch()
        (tmp_path / version / "release").write_text(f'JAVA_VERSION="{version}"\n')
    monkeypatch.setattr(_jvm, "_homes", lambda: [tmp_path / "17.0.2", tmp_path / "25"])
    assert _jvm.find_jvm().is_relative_to(tmp_path / "25")
    monkeypatch.setattr(_jvm, "_homes", lambda: [tmp_path / "17.0.2"])
    with pytest.raises(RuntimeError, match="conda install"):
        _jvm.find_jvm()
