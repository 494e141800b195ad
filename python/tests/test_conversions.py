"""Neither a conversion nor a report changes an answer."""

from contextlib import suppress

import numpy as np
import pytest

import bellvec

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def assert_kept_or_refused(model, file, expected, **question):
    value = bellvec.solve(model, **question).value
    assert value == pytest.approx(expected, abs=1e-5)
    with suppress(ValueError):
        bellvec.convert(model, file)
        value = bellvec.solve(file, **question).value
    assert value == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("ending", ["umb", "npz"])
def test_a_goal_that_ends_the_episode_is_still_reached(table, tmp_path, ending):
    model = table((0, "go", 1, 0.5, 1, True), (0, "go", 0, 0.5, 1, False), more=["done"])
    assert_kept_or_refused(model, tmp_path / f"model.{ending}", 1, reach=[1])


def test_the_arrays_of_a_converted_file_mean_what_it_does(table, tmp_path):
    bellvec.convert(table((0, "go", 1, 0.5, 1, True), (0, "go", 0, 0.5, 1, False), more=["done"]), tmp_path / "m.npz")
    with np.load(tmp_path / "m.npz") as saved:
        assert bellvec.solve(saved, reach=[1]).value == bellvec.solve(tmp_path / "m.npz", reach=[1]).value


def test_steps_still_end_in_a_terminal_state(table, tmp_path):
    model = table((0, "go", 1, 0.5, 1), (0, "go", 0, 0.5, 1))
    assert_kept_or_refused(model, tmp_path / "model.drn", 2, total=True, rewards="steps")


def test_other_rewards_of_a_repeated_next_state_stay_apart(table, tmp_path):
    bellvec.convert(table((0, "go", 0, 0.99, 1, 0), (0, "go", 0, 0.01, 1, 100), more=["loss"]), tmp_path / "model.bvec")
    played = bellvec.simulate(tmp_path / "model.bvec", np.array([0]), horizon=1, episodes=20_000, rewards="loss")
    assert played.highest == 100


def test_a_report_leaves_the_value_at_a_deadlock(tmp_path):
    for name, content in ("dead.tra", "2 1\n0 1 1\n"), ("dead1.srew", "2 1\n1 5\n"), ("dead2.srew", "2 1\n0 5\n"):
        (tmp_path / name).write_text(content)
    question = {"horizon": 10, "rewards": "steps"}
    plain = bellvec.solve(tmp_path / "dead.tra", **question)
    assert bellvec.solve(tmp_path / "dead.tra", report="dead1", **question).value == plain.value
