"""The race of tables.py, on tables that no constant was set by: python bench/untuned.py [SHAPE...]

They show what a user can expect. Whoever tunes on one moves it to tables.py, and writes another here.
"""

import numpy as np
from tables import pairs, race_named, rng, table


def myopic(states=400_000):
    return table(3, rng.integers(states, size=(states * 3, 5)), 0.7)


def uneven(states=100_000, longest=40):
    lengths = np.minimum(rng.zipf(1.7, states * 4), longest)
    weights = rng.random((states * 4, longest)) * (np.arange(longest) < lengths[:, None])
    targets = rng.integers(states, size=weights.shape)
    return table(4, targets, 0.97, weights=weights / weights.sum(1, keepdims=True))


def seasons(count=52, size=4_000):
    s, _ = pairs(count * size, 4)
    return table(4, ((s // size + 1) % count * size)[:, None] + rng.integers(size, size=(len(s), 6)), 0.995)


def replacement(states=300_000):
    s, a = pairs(states, 2)
    worn = np.minimum((s * (1 - a))[:, None] + 100 * np.arange(6) + np.arange(6) % 2, states - 1)
    return table(2, worn, 0.999, -np.where(a, 60, 5 * s / states), direct=True)


def tree(depth=19):
    states = 2**depth - 1
    s, a = pairs(states, 2)
    child = np.where(2 * s + 2 < states, 2 * s + 1 + a, 0)
    return table(2, np.stack([child, np.maximum(s - 1, 0) // 2, s], 1), 0.98)


def switches(bits=17):
    s, a = pairs(2**bits, 4)
    flipped = (4 * a[:, None] + np.arange(8)) % bits
    return table(4, s[:, None] ^ (1 << flipped), 0.99)


def stopping(states=400_000):
    s, a = pairs(states, 2)
    walked = np.clip(s[:, None] + np.array([-300, -7, 11, 290]), 1, states - 1)
    targets = np.where(((a == 1) | (s == 0))[:, None], 0, walked)
    return table(2, targets, 0.999, a * (s > 0) * np.maximum(0, 100 - 200 * s / states))


def wide(states=6_000):
    return table(3, rng.integers(states, size=(states * 3, 400)), 0.99)


def stages(count=12, size=20_000):
    s, a = pairs(count * size, 3)
    later = (s // size + 1)[:, None] * size + (s[:, None] + np.arange(7) * (a[:, None] + 1)) % size
    last = (s // size == count - 1)[:, None]
    return table(3, np.where(last, s[:, None], later), 0.99, rng.random(len(s)) * ~last[:, 0])


def patients(states=30_000):
    s, _ = pairs(states, 8)
    targets = s[:, None] ^ (rng.integers(1, 4, size=(len(s), 20)) << rng.integers(13, size=(len(s), 20)))
    targets[:, :4] = 0
    return table(8, targets % states * (s > 0)[:, None], 0.99, rng.random(len(s)) * (s > 0))


def buffer(levels=60, speeds=40, offers=50):
    s, a = pairs(levels * speeds * offers, 5)
    level, speed = s // (speeds * offers), s // offers % speeds
    filled = np.clip(level + speed // 4 - 3 * a, 0, levels - 1)[:, None]
    moved = (speed[:, None] + np.array([0, 0, 1, 7, 13, 29])) % speeds
    targets = (filled * speeds + moved) * offers + (7 * s[:, None] + np.arange(6)) % offers
    return table(5, targets, 0.9, a * (1 + s % offers / offers) - 20 * (filled[:, 0] == 0))


if __name__ == "__main__":
    race_named([myopic, uneven, seasons, replacement, tree, switches, stopping, wide, stages, patients, buffer])
