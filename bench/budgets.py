"""A constrained MDP as one linear program over its occupancies, solved by HiGHS through SciPy.

Prints the method, the seconds and the optimal value, which is NaN if the time ran out.
"""

import multiprocessing
import sys
import time

import numpy as np
import scipy.sparse
from scipy.optimize import linprog


def program(path, costs_path, discount, limits):
    """The start is uniform. A discount of 1 asks for the average, in a model where the start does not matter."""
    arrays = np.load(path)
    moves = scipy.sparse.csr_matrix((arrays["data"], arrays["indices"], arrays["indptr"]), shape=arrays["shape"])
    pairs, states = moves.shape
    owners = scipy.sparse.csr_matrix((np.ones(pairs), arrays["s_indices"], np.arange(pairs + 1)), shape=moves.shape)
    balance = (owners - discount * moves).T
    # An inflow of 1 a state keeps the occupancies well above the solver's absolute tolerances.
    inflow = np.ones(states)
    if discount == 1:
        balance = scipy.sparse.vstack([balance, np.ones((1, pairs))])
        inflow = np.append(np.zeros(states), states)
    costs = np.fromfile(costs_path, ">f8").reshape(len(limits), states, -1)[:, arrays["s_indices"], arrays["a_indices"]]
    return states, {"c": -arrays["R"], "A_ub": costs, "b_ub": states * limits, "A_eq": balance.tocsc(), "b_eq": inflow}


def solve(problem, method, pipe):
    started = time.perf_counter()
    result = linprog(**problem, method=method)
    if not result.success:
        print(method, "failed:", result.message, file=sys.stderr)
    pipe.send((time.perf_counter() - started, -result.fun) if result.success else None)


def main(path, costs_path, discount, seconds, *limits):
    states, problem = program(path, costs_path, float(discount), np.array(limits, dtype=float))
    best = ("neither", float(seconds), "NaN")
    for method in ["highs-ipm", "highs-ds"]:
        # A process can be stopped inside a factorisation, where the solver's own time limit is not looked at.
        ours, theirs = multiprocessing.Pipe()
        child = multiprocessing.get_context("fork").Process(target=solve, args=(problem, method, theirs))
        child.start()
        answer = ours.recv() if ours.poll(best[1]) else None
        child.kill()
        if answer and answer[0] < best[1]:
            best = (method, answer[0], answer[1] / states)
    print(*best)


if __name__ == "__main__":
    main(*sys.argv[1:])
