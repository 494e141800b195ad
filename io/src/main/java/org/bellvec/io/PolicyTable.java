package org.bellvec.io;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.model.Policy;

/**
 * The number of a choice for each step and state. A choice is a distribution over actions, and each distinct one is held once.
 * Choice 0 has no actions. Immutable.
 */
final class PolicyTable {
    final int states;
    final boolean stationary;
    final boolean deterministic;

    /** For each step, the lowest byte of every state's choice, then the next byte of each, for as many bytes as it needs. */
    final byte[][] rows;

    /** Where each choice starts in the actions and probabilities, and then their length. Its actions ascend. */
    final int[] starts;

    final int[] actions;
    final double[] probabilities;

    /** Takes over the arrays. */
    PolicyTable(int states, boolean stationary, byte[][] rows, int[] starts, int[] actions, double[] probabilities) {
        this.states = states;
        this.stationary = stationary;
        this.rows = rows;
        this.starts = starts;
        this.actions = actions;
        this.probabilities = probabilities;
        deterministic = IntStream.range(0, choices()).allMatch(choice -> starts[choice + 1] - starts[choice] <= 1);
    }

    static byte[] pack(int[] choices) {
        int highest = Arrays.stream(choices).max().orElse(0);
        int width = Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(highest | 1), Byte.SIZE);
        byte[] row = new byte[Math.multiplyExact(width, choices.length)];
        for (int place = 0; place < width; place++) {
            for (int state = 0; state < choices.length; state++) {
                row[place * choices.length + state] = (byte) (choices[state] >> (Byte.SIZE * place));
            }
        }
        return row;
    }

    int choices() {
        return starts.length - 1;
    }

    int choice(int step, int state) {
        byte[] row = rows[stationary ? 0 : step];
        int choice = 0;
        for (int at = row.length - states + state; at >= 0; at -= states) {
            choice = choice << Byte.SIZE | Byte.toUnsignedInt(row[at]);
        }
        return choice;
    }

    /** The action that a uniform number from [0, 1) picks. */
    int action(int choice, double uniform) {
        if (choice == 0) {
            return Policy.NO_ACTION;
        }
        int at = starts[choice];
        double sum = probabilities[at];
        while (sum <= uniform && at + 1 < starts[choice + 1]) {
            sum += probabilities[++at];
        }
        return actions[at];
    }

    double probability(int choice, int action) {
        int at = Arrays.binarySearch(actions, starts[choice], starts[choice + 1], action);
        return at < 0 ? 0 : probabilities[at];
    }

    int[] actionsOf(int choice) {
        return Arrays.copyOfRange(actions, starts[choice], starts[choice + 1]);
    }
}
