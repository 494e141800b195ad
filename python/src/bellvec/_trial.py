"""Holds an environment's table against its own ``reset`` and ``step``, on a copy of it."""

import copy
import math
import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from ._labels import text
from ._outcomes import NoModelError, Outcome, Table

_STEPS = 3000
_LONGEST_EPISODE = 500
_RESETS = 1000
_JUMPS = 1000
_PROOFS_OF_JUMPING = 200
# By Ville's inequality, true probabilities give this much evidence against themselves once in e^25 trials.
_ENOUGH_EVIDENCE = 25


class _Evidence:
    """The log of how much better draws are foretold by their own frequencies than by the stated probabilities."""

    def __init__(self, prior_draws: int = 4) -> None:
        self._prior_draws = prior_draws
        self.counts: Counter[Any] = Counter()
        self._draws = 0
        self.weight = 0.0

    def add(self, drawn: Any, probability: float) -> float:
        learned = (self.counts[drawn] + self._prior_draws * probability) / (self._draws + self._prior_draws)
        gain = math.log(learned / probability) if probability > 0 else math.inf
        self.counts[drawn] += 1
        self._draws += 1
        self.weight += gain
        return gain


class Trial:
    """An environment that only holds a table, and lacks ``reset`` or ``step``, has nothing to contradict it."""

    def __init__(self, env: Any, table: Table) -> None:
        self._env = _copy_of(env)
        self._table = table
        self._seed: int | None = 0

    def starts(self) -> list[int]:
        with _playing():
            return [self._reset() for _ in range(_RESETS)]
        return []

    def _reset(self) -> int:
        try:
            told = self._env.reset(seed=self._seed)
        except TypeError:
            told = self._env.reset()
        self._seed = None
        if told is None:
            raise NotImplementedError
        seen = told[0] if isinstance(told, tuple) and isinstance(told[-1], Mapping) else told
        if (state := self._table.state_of(seen, self._env)) is None:
            raise NoModelError(f"its reset gave {text(seen)}, which is no state of its table P")
        return state

    def check_steps(self, limit: int | None) -> None:
        """Walks towards the outcomes that it has not yet seen, since a random walk would miss a distant goal."""
        evidence: defaultdict[tuple[int, int], _Evidence] = defaultdict(_Evidence)
        promise = [1.0] * len(self._table.rows)
        total, steps_left, state = 0.0, 0, 0
        choices = random.Random(0)

        def novelty(action: int) -> float:
            seen = evidence[state, action].counts
            return sum(
                each.probability * (1 if each[1:] not in seen else 0 if each.done else 0.95 * promise[each.state])
                for each in self._table.rows[state][action]
            )

        with _playing():
            for _ in range(_STEPS):
                if steps_left == 0:
                    state, steps_left = self._reset(), min(limit or _LONGEST_EPISODE, _LONGEST_EPISODE)
                if not (offers := [(novelty(action), action) for action in self._table.rows[state]]):
                    return
                promise[state], action = max(offers)
                action = choices.choice(offers)[1] if choices.random() < 0.1 else action
                outcome, truncated = self._step(state, action)
                total += evidence[state, action].add(outcome[1:], outcome.probability)
                if max(total, evidence[state, action].weight) > _ENOUGH_EVIDENCE:
                    raise NoModelError(
                        f"its step does not draw by the probabilities of its table P, as in {self._pair(state, action)}"
                    )
                state, steps_left = outcome.state, 0 if outcome.done or truncated else steps_left - 1
            if self._table.place(getattr(self._env, "s", None)) == state:
                self._check_by_jumps({pair: set(told.counts) for pair, told in evidence.items() if told.counts})

    def _check_by_jumps(self, walked: dict[tuple[int, int], set[Any]]) -> None:
        """Sets ``env.s``, as the toy-text environments allow, to try the states that are too hard to walk to."""
        proven = [pair for pair, seen in walked.items() if seen >= self._outcomes(*pair)]
        if not proven:
            return
        try:
            for pair in proven[:: len(proven) // _PROOFS_OF_JUMPING + 1]:
                self._jump(*pair)
        except Exception:
            return  # The environment keeps its state elsewhere too.
        rows, reached = self._table.rows, list(dict.fromkeys(state for state, _ in walked))
        known = set(reached)
        for state in reached:
            onward = {each.state for row in rows[state].values() for each in row if each.probability and not each.done}
            reached += sorted(onward - known)
            known |= onward
        # The furthest come first, and a pair comes again until it has shown all its outcomes.
        unseen = {
            (state, action): self._outcomes(state, action)
            for state in reached[: -_JUMPS - 1 : -1]
            for action in rows[state]
        }
        waiting = deque(unseen)
        for _ in range(_JUMPS):
            if not waiting:
                return
            pair = waiting.popleft()
            unseen[pair].discard(self._jump(*pair)[1:])
            if unseen[pair]:
                waiting.append(pair)

    def _outcomes(self, state: int, action: int) -> set[Any]:
        return {each[1:] for each in self._table.rows[state][action] if each.probability}

    def _jump(self, state: int, action: int) -> Outcome:
        self._reset()
        self._env.s = self._table.keys[state]
        return self._step(state, action)[0]

    def _step(self, state: int, action: int) -> tuple[Outcome, bool]:
        """The table's outcome, with the probability of all that are like it, and whether the episode was truncated."""
        seen, reward, done, *rest = self._env.step(self._table.actions[action])
        reached = self._table.state_of(seen, self._env)
        alike = [
            each
            for each in self._table.rows[state][action]
            if (each.state, each.done) == (reached, bool(done))
            and each.probability > 0
            and math.isclose(each.reward, reward, rel_tol=1e-6, abs_tol=1e-12)
        ]
        if not alike:
            raise NoModelError(
                f"in {self._pair(state, action)} its step gave the state {text(seen)}, the reward {reward} and "
                f"terminated={bool(done)}, which its table P does not list"
            )
        return alike[0]._replace(probability=sum(each.probability for each in alike)), len(rest) > 1 and bool(rest[0])

    def _pair(self, state: int, action: int) -> str:
        return f"state {self._table.name(state)}, action {self._table.actions[action]}"


def could_draw(distribution: Any, starts: list[int]) -> bool:
    evidence = _Evidence(int(np.count_nonzero(distribution)) + 1)
    return all(
        evidence.add(state, distribution[state]) < math.inf and evidence.weight <= _ENOUGH_EVIDENCE for state in starts
    )


@contextmanager
def _playing() -> Iterator[None]:
    """An environment may draw from the global generators, which the caller has perhaps seeded."""
    of_python, of_numpy = random.getstate(), np.random.get_state()
    try:
        with suppress(NotImplementedError):
            yield
    except NoModelError:
        raise
    except Exception as failure:
        raise NoModelError(f"a trial of its reset and step raised {failure!r}") from failure
    finally:
        random.setstate(of_python)
        np.random.set_state(of_numpy)


def _copy_of(env: Any) -> Any:
    """Goes by attribute, since a window cannot be copied, and some environments copy themselves by starting anew."""
    twin = object.__new__(type(env))
    table = env.P
    copied = {id(env): twin, id(table): _copy_of_table(table)}
    for name, value in vars(env).items():
        try:
            vars(twin)[name] = copy.deepcopy(value, copied)
        except Exception:
            vars(twin)[name] = value
    vars(twin)["render_mode"] = None
    return twin


def _copy_of_table(part: Any) -> Any:
    """Many times faster than a deep copy, which would visit each number."""
    if type(part) is dict:
        return {key: _copy_of_table(item) for key, item in part.items()}
    if type(part) is list:
        return [_copy_of_table(item) for item in part]
    return part if isinstance(part, tuple) else copy.deepcopy(part)
