import numpy as np

import bellvec
from oracle import optimum


def test_rules_come_with_their_policy_and_a_loss_that_holds(arrays):
    p, r = arrays
    result = bellvec.rules(arrays, discount=0.9, leaves=2)
    low, high = result.rules
    (condition,) = low["conditions"]
    assert (condition["part"], condition["relation"]) == ("state", "at-most")
    states = np.arange(9)
    actions = np.where(states <= int(condition["values"][0]), int(low["action"]), int(high["action"]))
    assert result.policy.tolist() == actions.tolist()
    losses = optimum(p, r, 0.9) - np.linalg.solve(np.eye(9) - 0.9 * p[states, actions], r[states, actions])
    assert losses[0] <= result.loss_bound <= losses[0] + 1e-5
    assert 0.01 < losses.max() <= result.worst_loss_bound <= losses.max() + 1e-5
