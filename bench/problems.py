"""The structured problems as loops by hand, in Numba and NumPy on all cores. Each prints its seconds and its value.

They use what bellvec finds or is told: a post-decision state, one matrix product for the chain, merged demands, a
monotone policy, Anderson's acceleration, and the span bound, to an error of 1e-6. They trust the monotone policy, and
so prove less than bellvec does.
"""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # See multiply.

import numpy as np
from numba import get_num_threads, njit, prange
from peers import best_of
from scipy.stats import gamma, norm

TOLERANCE = 1e-6


def modified_policy_iteration(values, discount, improve, follow, most_sweeps, mixes):
    """Evaluates each policy until its change has shrunk enough, and stops on MacQueen's bound."""
    future = discount / (1 - discount)
    target = 2 * TOLERANCE / future
    spare = np.empty_like(values)
    while True:
        changed = improve(values, spare)
        low, high = change(values.reshape(-1), spare.reshape(-1))
        values, spare = spare, values
        if high - low <= target:
            return values + future * (low + high) / 2
        goal = max(target / 4, (high - low) * min(0.1, changed / values.size))
        if mixes:
            anderson(values, spare, follow, goal, most_sweeps)
            continue
        for sweep in range(1, most_sweeps + 1):
            follow(values, spare)
            values, spare = spare, values
            if sweep % 4 == 0:
                low, high = change(spare.reshape(-1), values.reshape(-1))
                if high - low <= goal:
                    break


def anderson(values, spare, follow, goal, most_sweeps):
    """After every second sweep, mixes the last three results so that their changes cancel best."""
    after, before = values.reshape(-1), spare.reshape(-1)
    changes, results = list(np.zeros((3, values.size))), list(np.zeros((2, values.size)))
    for known in range(most_sweeps // 2):
        follow(values, spare)
        follow(spare, values)
        changes.insert(0, changes.pop())
        span, *sums = differences(before, after, *changes)
        if span <= goal:
            return
        total, u, v, uu, uv, vv, uf, vf = sums
        # A constant in the change only shifts all values alike, so the products are about the means.
        size = values.size
        uu, uv, vv = uu - u * u / size, uv - u * v / size, vv - v * v / size
        uf, vf = uf - u * total / size, vf - v * total / size
        determinant = uu * vv - uv * uv
        if known > 1 and determinant > 1e-9 * uu * vv:
            mix(after, *results, (uf * vv - vf * uv) / determinant, (vf * uu - uf * uv) / determinant)
        else:
            mix(after, *results, uf / uu if known > 0 and uu > 0 else 0.0, 0.0)
        results.reverse()


@njit(parallel=True, fastmath=True)
def differences(before, after, latest, older, oldest):
    centre, low, high = after[0] - before[0], 1e300, -1e300
    total = us = vs = uu = uv = vv = uf = vf = 0.0
    for i in prange(len(before)):
        f = after[i] - before[i] - centre
        latest[i], u, v = f, f - older[i], f - oldest[i]
        low = min(low, f)
        high = max(high, f)
        total += f
        us += u
        vs += v
        uu += u * u
        uv += u * v
        vv += v * v
        uf += u * f
        vf += v * f
    return high - low, total, us, vs, uu, uv, vv, uf, vf


@njit(parallel=True, fastmath=True)
def mix(values, older, oldest, a, b):
    for i in prange(len(values)):
        latest = values[i]
        values[i] = latest + a * (older[i] - latest) + b * (oldest[i] - latest)
        oldest[i] = latest


@njit(parallel=True, fastmath=True)
def change(before, after):
    low, high = 1e300, -1e300
    for i in prange(len(before)):
        low = min(low, after[i] - before[i])
        high = max(high, after[i] - before[i])
    return low, high


@njit(fastmath=True, error_model="numpy", inline="always")
def best_saving(cash, grid, expected, low, high):
    best, choice = -1e300, low
    for saving in range(low, high + 1):
        consumption = cash - grid[saving]
        if consumption <= 0:
            break
        value = expected[saving] - 1 / consumption
        if value > best:
            best, choice = value, saving
    return best, choice


@njit(parallel=True, fastmath=True, error_model="numpy")
def improve_savings(grid, incomes, expected, policy, rewards, out):
    """Binary monotonicity: two solved points bracket the choice of the one between them."""
    last, changed = len(grid) - 1, 0
    for y in prange(len(incomes)):
        row, choices = expected[y], np.empty(last + 1, np.int32)
        out[y, 0], choices[0] = best_saving(1.01 * grid[0] + incomes[y], grid, row, 0, last)
        out[y, last], choices[last] = best_saving(1.01 * grid[last] + incomes[y], grid, row, choices[0], last)
        step = 1
        while 2 * step < last:
            step *= 2
        while step > 0:
            for w in range(step, last, 2 * step):
                low, high = choices[w - step], choices[min(w + step, last)]
                out[y, w], choices[w] = best_saving(1.01 * grid[w] + incomes[y], grid, row, low, high)
            step //= 2
        for w in range(last + 1):
            changed += choices[w] != policy[y, w]
            policy[y, w] = choices[w]
            rewards[y, w] = out[y, w] - row[choices[w]]
    return changed


@njit(parallel=True, fastmath=True)
def follow_savings(expected, policy, rewards, out):
    for y in prange(out.shape[0]):
        for w in range(out.shape[1]):
            out[y, w] = rewards[y, w] + expected[y, policy[y, w]]


@njit(parallel=True, fastmath=True)
def multiply(chain, values, out, parts):
    """One single-threaded product for each of Numba's threads, since two pools of threads would fight for the cores."""
    for part in prange(parts):
        first, end = len(chain) * part // parts, len(chain) * (part + 1) // parts
        np.dot(chain[first:end], values, out[first:end])


def savings(wealth, incomes, mixes, discount=0.98):
    grid = np.linspace(0.01, 5, wealth)
    logs = np.linspace(-3, 3, incomes) * 0.1 / np.sqrt(1 - 0.9**2)
    edges = np.concatenate(([-np.inf], (logs[1:] + logs[:-1]) / 2, [np.inf]))
    chain = discount * np.diff(norm.cdf((edges - 0.9 * logs[:, None]) / 0.1), axis=1)
    levels, shape = np.exp(logs), (incomes, wealth)
    policy, rewards, expected = np.full(shape, -1, np.int32), np.empty(shape), np.empty(shape)
    parts = min(get_num_threads(), incomes)

    def improve(values, out):
        multiply(chain, values, expected, parts)
        return improve_savings(grid, levels, expected, policy, rewards, out)

    def follow(values, out):
        multiply(chain, values, expected, parts)
        follow_savings(expected, policy, rewards, out)

    return modified_policy_iteration(np.zeros(shape), discount, improve, follow, 64, mixes)[0, 0]


@njit(parallel=True)
def perishable_rows(life, demand):
    """For each stock of all ages but the oldest: its expected costs, and where each demand up to its total takes it."""
    rows, most = 11 ** (life - 1), 10 * (life - 1)
    by_total = np.zeros((most + 1, 11))
    for total in range(most + 1):
        for oldest in range(11):
            for units in range(len(demand)):
                unmet = max(0, units - total)
                cost = max(0, total - units) + 7 * max(0, oldest - unmet) + 5 * max(0, unmet - oldest)
                by_total[total, oldest] += demand[units] * cost
    totals, targets = np.empty(rows, np.int32), np.empty((rows, most + 1), np.int32)
    for row in prange(rows):
        left, place, units = np.int64(row), 1, 0
        while left > 0:
            targets[row, units] = left
            while left // place % 11 == 0:
                place *= 11
            left, units = left - place, units + 1
        targets[row, units], totals[row] = 0, units
    return by_total, totals, targets


@njit(parallel=True, fastmath=True)
def sweep_perishable(values, demand, tails, costs, totals, targets, policy, optimise, out):
    """The oldest stock only adds a cost, so one expectation and one choice serve its 11 states."""
    rows, changed = len(totals), 0
    for row in prange(rows):
        total = totals[row]
        if optimise:
            sums = np.empty(11)
            for order in range(11):
                sums[order] = 3 * order + tails[total] * values[order]
            for units in range(total):
                for order in range(11):
                    sums[order] += demand[units] * values[11 * targets[row, units] + order]
            choice = np.argmin(sums)
            changed += 11 * (choice != policy[row])
            policy[row], best = choice, sums[choice]
        else:
            choice = policy[row]
            best = 3 * choice + tails[total] * values[choice]
            for units in range(total):
                best += demand[units] * values[11 * targets[row, units] + choice]
        for oldest in range(11):
            out[oldest * rows + row] = costs[total, oldest] + best
    return changed


def perishable(life, mixes, discount=0.99):
    demand = np.diff(np.concatenate(([0], gamma.cdf(np.arange(100) + 0.5, 4), [1])))
    costs, totals, targets = perishable_rows(life, demand)
    weights, tails = discount * demand, discount * np.cumsum(demand[::-1])[::-1]
    policy = np.full(len(totals), -1, np.int64)

    def sweep(optimise):
        return lambda values, out: sweep_perishable(
            values, weights, tails, costs, totals, targets, policy, optimise, out
        )

    return modified_policy_iteration(np.zeros(11**life), discount, sweep(True), sweep(False), 64, mixes)[0]


@njit
def iterate_service(capacity):
    """Policy iteration. A birth-death chain's gain and its differences of bias come from recurrences along the line."""
    rates, prices = np.array([0.25, 0.3, 0.35]), np.array([0.0, 20.0, 60.0])
    policy = np.full(capacity + 1, 2)
    policy[0] = 0
    logs, steps = np.zeros(capacity + 1), np.zeros(capacity + 2)
    while True:
        costs = prices[policy] + 0.01 * np.arange(capacity + 1)
        for jobs in range(1, capacity + 1):
            logs[jobs] = logs[jobs - 1] + np.log(0.3 / rates[policy[jobs]])
        weights = np.exp(logs - logs.max())
        gain, mode = (weights * costs).sum() / weights.sum(), logs.argmax()
        # steps[n] = h(n) - h(n - 1). Each recurrence is stable only towards the mode.
        for jobs in range(mode):
            steps[jobs + 1] = (gain - costs[jobs] + rates[policy[jobs]] * steps[jobs]) / 0.3
        for jobs in range(capacity, mode, -1):
            steps[jobs] = (costs[jobs] - gain + 0.3 * steps[jobs + 1]) / rates[policy[jobs]]
        changed = False
        for jobs in range(1, capacity + 1):
            for speed in range(3):
                now = policy[jobs]
                if prices[speed] - prices[now] < (rates[speed] - rates[now]) * steps[jobs] - 1e-9:
                    policy[jobs], changed = speed, True
        if not changed:
            return gain


def main(name, *sizes):
    solve = {"savings": savings, "perishable": perishable, "service": iterate_service}[name]
    arguments = [int(size) for size in sizes]
    timings = []
    # Whether mixing pays depends on the size, so the faster way counts.
    for choice in [[]] if name == "service" else [[False], [True]]:
        solve(*arguments, *choice)
        timings.append(best_of(lambda choice=choice: solve(*arguments, *choice)))
        print(choice, *timings[-1])
    print(*min(timings))


if __name__ == "__main__":
    main(*sys.argv[1:])
