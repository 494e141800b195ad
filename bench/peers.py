"""The Python side of the comparison: QuantEcon, OpenBLAS through NumPy, and pandas. Each prints one line."""

import multiprocessing
import sys
import time
import warnings

import numpy as np

# Most promising first, since each gets only as long as the best so far took.
METHODS = [("mpi", 20), ("mpi", 100), ("mpi", 5), ("pi", 0), ("vi", 0)]
REPEAT_BELOW_SECONDS = 3
WARM_UP_SECONDS = 6


def best_of(work):
    """Returns the least time of several runs, or of one that is long, and the result."""
    least, spent, runs = float("inf"), 0, 0
    while runs == 0 or (spent < REPEAT_BELOW_SECONDS and runs < 10) or (least < REPEAT_BELOW_SECONDS and runs < 3):
        started = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - started
        least, spent, runs = min(least, seconds), spent + seconds, runs + 1
    return least, result


def load(path, discount):
    import scipy.sparse
    from quantecon.markov import DiscreteDP

    arrays = np.load(path)
    q = scipy.sparse.csr_matrix((arrays["data"], arrays["indices"], arrays["indptr"]), shape=arrays["shape"])
    if q.nnz > q.shape[0] * q.shape[1] / 2:
        q = q.toarray()
    with warnings.catch_warnings(action="ignore"):  # A discount of 1 is meant: it comes with a horizon.
        return DiscreteDP(arrays["R"], q, discount, arrays["s_indices"], arrays["a_indices"])


def run_method(model, method, sweeps, pipe):
    def work():
        values = model.solve(method, epsilon=2e-6, max_iter=10**7, k=sweeps).v
        pipe.send(None)
        return values

    pipe.send(best_of(work))


def solve(path, discount, horizon, out):
    from quantecon.markov import backward_induction

    model = load(path, float(discount))
    model.bellman_operator(np.zeros(model.num_states))
    if int(horizon) > 0:
        seconds, (values, _) = best_of(lambda: backward_induction(model, int(horizon)))
        best = ("backward-induction", seconds, values[0])
    else:
        model.solve("mpi", max_iter=1)  # Compiles what the others share too.
        best = ("", None, None)
        for method, sweeps in METHODS:
            ours, theirs = multiprocessing.Pipe()
            child = multiprocessing.get_context("fork").Process(target=run_method, args=(model, method, sweeps, theirs))
            child.start()
            answer = None
            while answer is None and ours.poll(best[1] and best[1] + 1):
                answer = ours.recv()
            child.kill()
            if answer and (best[1] is None or answer[0] < best[1]):
                best = (f"{method}:k={sweeps}" if sweeps else method, *answer)
    best[2].astype("<f8").tofile(out)
    print(best[0], best[1])


def solve_through_python(path, discount, horizon, out):
    """bellvec from the arrays that QuantEcon holds, with their packing."""
    import bellvec

    model = load(path, float(discount))
    criterion = {"horizon": int(horizon), "first_step_only": True} if int(horizon) > 0 else {"discount": discount}

    def work():
        return bellvec.solve(model, tolerance=1e-6, **criterion)

    warm_until = time.perf_counter() + WARM_UP_SECONDS
    while time.perf_counter() < warm_until:
        work()
    seconds, result = best_of(work)
    result.values.astype("<f8").tofile(out)
    print("auto", seconds)


def product(rows, columns):
    matrix = np.random.default_rng(1).random((int(rows), int(columns)))
    vector = np.ones(int(columns))
    print(best_of(lambda: matrix @ vector)[0])


def parse(path):
    import pandas

    print(best_of(lambda: pandas.read_csv(path))[0])


if __name__ == "__main__":
    tasks = {"solve": solve, "bellvec": solve_through_python, "product": product, "parse": parse}
    tasks[sys.argv[1]](*sys.argv[2:])
