"""A model that is packed once."""

from collections.abc import Mapping
from typing import Any, NoReturn

from . import _arrays, _errors
from ._call import Call
from ._frames import by_state, in_model_order
from ._held import Held, Open, Source
from ._keywords import Axes, Columns, Constants, Size, State, Table, Vector, given
from ._labels import Labels
from ._numbers import reals
from ._progress import Progress


class Model(Held):
    """Anything that ``solve`` takes, read and packed once. Every function accepts it, and threads can share it.

    It is a copy, so later changes to the arrays do not reach it. It is freed when it and its results are dropped.
    """

    def __init__(
        self,
        model: Any,
        *,
        axes: Axes | None = None,
        columns: Columns | None = None,
        transitions: str | None = None,
        rewards: Table | None = None,
        maximize: bool = False,
        start: State | None = None,
        start_distribution: Vector | None = None,
        const: Constants | None = None,
        row_tolerance: float | None = None,
        memory_limit: Size | None = None,
        matrix_free: bool = False,
        threads: int | None = None,
        progress: Progress = None,
    ) -> None:
        options = given(locals(), "self")
        call = Call("hold", options).with_models(model)
        self._facts = call.run(progress)
        self._rows = self._open = self._facts._owner
        self._facts._owner = None
        read = call.arguments
        self._source = (
            model._source
            if isinstance(model, Model)
            else Source(read.first_action, read.reads_file, _arrays.own_discount(model), _arrays.listed_pairs(model))
        )
        self._states = Labels(self._facts._labels["state"], "state")
        self.name = self._facts.model
        #: How many there are.
        self.states: int = self._facts.states
        self.actions: int = self._facts.actions
        self.transitions = self._facts.transitions
        #: Those that ``with_rewards``, ``rewards``, ``budget`` and ``report`` can name.
        self.reward_names: list[str] = self._facts.reward_names

    @property
    def state_labels(self) -> list[Any]:
        """As a result has them."""
        return self._facts.state_labels

    @property
    def action_labels(self) -> list[Any]:
        """As a result has them."""
        return self._facts.action_labels

    def with_rewards(self, rewards: Any) -> "Model":
        """The same transitions, which are shared, with other rewards.

        They are one of the ``reward_names``, or are shaped (S,), (S, A) or (A, S), or like the ``R`` beside
        ``s_indices``. The available actions stay the same, and the entries of the others are not read.
        """
        if isinstance(rewards, str):
            return Model(self, rewards=rewards)
        if isinstance(rewards, Mapping):
            raise TypeError("with_rewards takes one reward. Give several to Model, beside the transitions")
        array = reals(in_model_order(rewards, self._facts._labels, "the rewards"), "the rewards")
        array = reals(by_state(array, self.states, self.actions), "the rewards")
        pairs = self._source.pairs
        if pairs and array.shape == pairs[0].shape:
            places = [index.ctypes.data for index in pairs]
        elif array.shape in ((self.states,), (self.states, self.actions)):
            places = []
        else:
            shapes = f"({self.states},) or {(self.states, self.actions)}" + (f" or {pairs[0].shape}" if pairs else "")
            raise ValueError(f"the shape of the rewards is {array.shape}, not {shapes}")
        other = self.__copy__()
        with _errors.translated():
            other._open = Open(self._open.java.withRewards(array.ctypes.data, array.size, *places), self._rows)
        return other

    def __copy__(self) -> "Model":
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def __deepcopy__(self, _: object) -> "Model":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Model lives in this process. Send its arrays, or a file that convert has written")

    def __repr__(self) -> str:
        return f"Model({self.name!r}, states={self.states}, actions={self.actions}, transitions={self.transitions})"
