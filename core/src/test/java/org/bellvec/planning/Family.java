package org.bellvec.planning;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.runtime.RandomStream;

/**
 * A discounted model that is composed from parts, all drawn from one seed.
 *
 * @param dimension of the lattice that moves stay near on; 0 if they go anywhere
 * @param reach how far a move goes along each axis
 * @param steering the chance that the action decides the move
 * @param drift the chance that any other move goes one fixed way
 * @param coupling the chance of a jump to anywhere
 * @param waiting the chance of staying put. Without it a lattice of reach 1 is periodic.
 */
record Family(
        long seed,
        int dimension,
        int reach,
        int rowLength,
        int actions,
        double steering,
        double drift,
        double coupling,
        double waiting,
        Rewards rewards,
        Numbering numbering,
        double discount) {
    enum Rewards {
        RANDOM,
        SMOOTH,
        GOAL
    }

    enum Numbering {
        IN_ORDER,
        REVERSED,
        SHUFFLED
    }

    static Family of(long seed) {
        Random random = new Random(RandomStream.key(seed, 0));
        return new Family(
                seed,
                pick(random, 0, 1, 1, 2, 2, 3),
                pick(random, 1, 1, 2, 8),
                pick(random, 1, 2, 4, 6, 12),
                pick(random, 2, 3, 5, 16),
                pick(random, 0.1, 0.4, 0.8),
                pick(random, 0.0, 0.0, 0.3),
                pick(random, 0.0, 0.0, 0.0, 1e-3, 0.05),
                pick(random, 0.0, 0.0, 0.5),
                pick(random, Rewards.values()),
                pick(random, Numbering.IN_ORDER, Numbering.IN_ORDER, Numbering.REVERSED, Numbering.SHUFFLED),
                pick(random, 0.9, 0.99, 0.99, 0.999));
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    Criterion criterion() {
        return Criterion.discounted(discount);
    }

    /** With about so many transitions. */
    Model model(int transitions) {
        int axes = Math.max(1, dimension);
        int side = (int) Math.round(StrictMath.pow((double) transitions / actions / (rowLength + 1), 1.0 / axes));
        int states = (int) StrictMath.pow(side, axes);
        Random random = new Random(seed);
        int[] cellOf = IntStream.range(0, states)
                .map(state -> numbering == Numbering.REVERSED ? states - 1 - state : state)
                .toArray();
        if (numbering == Numbering.SHUFFLED) {
            IntArrays.shuffle(cellOf, random);
        }
        int[] stateOf = new int[states];
        IntStream.range(0, states).forEach(state -> stateOf[cellOf[state]] = state);
        ModelBuilder builder = ModelBuilder.streaming(states, actions);
        for (int state = 0; state < states; state++) {
            int cell = cellOf[state];
            for (int action = 0; action < actions && !(rewards == Rewards.GOAL && cell == states / 3); action++) {
                builder.actionReward(
                        state, action, reward(random, (double) (cell % side) / side, (double) cell / states, action));
                for (int move = 0; move < rowLength; move++) {
                    double share = rowLength == 1 ? 1 : move == 0 ? steering : (1 - steering) / (rowLength - 1);
                    int way = move == 0 ? action : random.nextDouble() < drift ? 0 : move - 1;
                    int next = dimension == 0 ? random.nextInt(states) : moved(cell, way, side);
                    builder.transition(state, action, stateOf[next], share * (1 - coupling) * (1 - waiting));
                }
                builder.transition(state, action, random.nextInt(states), coupling * (1 - waiting))
                        .transition(state, action, state, waiting);
            }
        }
        return builder.build();
    }

    private double reward(Random random, double across, double along, int action) {
        return switch (rewards) {
            case RANDOM -> random.nextDouble();
            case SMOOTH -> StrictMath.sin(9 * across) * StrictMath.cos(5 * along) - 0.01 * action;
            case GOAL -> -1 - random.nextDouble();
        };
    }

    /** The ways go down and up each axis in turn, and then further. Walls hold. */
    private int moved(int cell, int way, int side) {
        int stride = (int) StrictMath.pow(side, way / 2 % dimension);
        int length = 1 + way / 2 / dimension % reach;
        int at = cell / stride % side;
        return cell + stride * (Math.clamp((long) at + (way % 2 == 0 ? -length : length), 0, side - 1) - at);
    }
}
