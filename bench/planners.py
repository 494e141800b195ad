"""Races bellvec, warm and with building, against a planner's own NumPy or Numba: python bench/planners.py

Each loop is value iteration or backward induction to an error of 1e-6, and uses the problem's structure.
"""

import time

import numpy as np
from numba import njit
from scipy.stats import binom

import bellvec

TOLERANCE = 1e-6
RUNS, SECONDS = 12, 12


def deviations(count, persistence, spread):
    """Rouwenhorst's chain, which counts the switches that are on."""
    stay, last = (1 + persistence) / 2, count - 1
    rows = [
        np.convolve(
            binom.pmf(range(on + 1), on, stay),
            binom.pmf(range(last - on + 1), last - on, 1 - stay),
        )
        for on in range(count)
    ]
    end = spread * np.sqrt(last / (1 - persistence**2))
    return np.linspace(-end, end, count), np.array(rows)


def battery(capacity=100, prices=15, winds=11):
    price, price_moves = deviations(prices, 0.9, 0.12)
    wind, wind_moves = deviations(winds, 0.95, 0.1)
    angles = 2 * np.pi * np.arange(96) / 96
    power = np.maximum(6 + 6 * wind, 0)
    values = np.zeros((capacity + 1, prices, winds))
    for usual in (60 - 25 * np.sin(2 * angles) - 10 * np.cos(angles))[::-1]:
        later = price_moves @ values @ wind_moves.T
        values = np.full(later.shape, -np.inf)
        for change in range(-10, 11):
            sold = np.minimum(power - change * (1 / 0.95 if change > 0 else 0.95), 12)
            paid = np.outer(usual * (1 + 0.8 * price), sold) - 2 * abs(change)
            first, end = max(-change, 0), capacity + 1 - max(change, 0)
            own = values[first:end]
            np.maximum(own, later[first + change : end + change] + paid, out=own)
    return values[0, prices // 2, winds // 2]


def fleet(machines=5, setup=40, discount=0.98):
    shape = (10,) * machines
    wear = []
    for machine in range(machines):
        likely = 0.2 + 0.04 * machine
        moves = (0.95 - likely) * np.eye(10) + likely * np.eye(10, k=1) + 0.05 * np.eye(10, k=2)
        moves[:, 9] += 1 - moves.sum(axis=1)
        wear.append(moves.T.copy())
    broken = 200.0 * (np.indices(shape, dtype=np.int8).max(axis=0) == 9)
    values, future = np.zeros(shape), discount / (1 - discount)
    while True:
        expected = values
        for moves in wear:
            expected = expected.reshape(10, -1).T @ moves
        untouched = renewed = discount * expected.reshape(shape)
        for machine in range(machines):
            renewed = np.minimum(renewed, renewed.take([0], machine) + (10 + 2 * machine))
        change = broken + np.minimum(untouched, renewed + setup) - values
        values += change
        low, high = change.min(), change.max()
        if future * (high - low) < 2 * TOLERANCE:
            return values.flat[0] + future * (low + high) / 2


@njit
def ward(beds=40):
    urgent, planned, brief = 14 * beds / 180, 12 * beds / 180, 20 * beds / 180
    step = 1 / (urgent + planned + brief + beds / 2)
    old = np.zeros((beds + 2, beds + 2, beds + 2))
    new = old.copy()
    while True:
        low, high = np.inf, -np.inf
        for i in range(beds + 1):
            for j in range(beds + 1 - i):
                for k in range(beds + 1 - i - j):
                    here = old[i, j, k]
                    rate = i * 0.2 * (old[i - 1, j, k] - here) + j * (1 / 7) * (old[i, j - 1, k] - here)
                    rate += k * 0.5 * (old[i, j, k - 1] - here)
                    if i + j + k == beds:
                        rate += 30 * urgent + 8 * planned + 2 * brief
                    else:
                        rate += urgent * (old[i + 1, j, k] - here) + planned * min(old[i, j + 1, k] - here, 8.0)
                        rate += brief * min(old[i, j, k + 1] - here, 2.0)
                    new[i, j, k] = here + step * rate
                    low, high = min(low, rate), max(high, rate)
        if high - low < 2 * TOLERANCE:
            return (low + high) / 2
        old, new = new, old


def race(model, loop, **criterion):
    theirs, ours, began = [], [], time.monotonic()
    while len(ours) < 2 or (len(ours) < RUNS and time.monotonic() - began < SECONDS):
        called = time.monotonic()
        value = loop()
        theirs.append(time.monotonic() - called)
        time.sleep(0.2)  # OpenBLAS's threads spin for a while.
        answer = bellvec.solve(model, tolerance=TOLERANCE, **criterion)
        ours.append(answer.load_seconds + answer.solve_seconds)
    if not (answer.converged and abs(answer.value - value) < 2.1 * TOLERANCE):
        raise SystemExit(f"{model}: the loop gives {value}, and bellvec {answer.value}")
    print(
        f"| `{model}` | {min(theirs):.3f} s | {min(ours):.3f} s | {min(theirs) / min(ours):.1f} |",
        flush=True,
    )


if __name__ == "__main__":
    print("| Problem | The loop | bellvec, with building | Ratio |\n|---|---|---|---|")
    race("battery", battery, horizon=96)
    race(
        "battery:capacity=1000,prices=31,winds=21",
        lambda: battery(1000, 31, 21),
        horizon=96,
        first_step_only=True,
    )
    race("fleet", fleet, discount=0.98, minimize=True)
    race("fleet:machines=6", lambda: fleet(6), discount=0.98, minimize=True)
    race("ward", lambda: ward(40), average=True, minimize=True)
    race("ward:beds=120", lambda: ward(120), average=True, minimize=True)
