package org.bellvec.model;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Distributions;

/** The probabilities of an episode's first state. Only those above 0 are stored. Immutable. */
public final class StartDistribution {
    private static final StartDistribution UNSPECIFIED = new StartDistribution(new int[] {0}, new double[] {1}, false);

    private final int[] states;
    private final double[] probabilities;
    private final double[] cumulative;
    private final boolean specified;

    private StartDistribution(int[] states, double[] probabilities, boolean specified) {
        this.states = states;
        this.probabilities = probabilities;
        this.specified = specified;
        cumulative = probabilities.clone();
        for (int i = 1; i < cumulative.length; i++) {
            cumulative[i] += cumulative[i - 1];
        }
    }

    /** State 0, as the start of a model that names none. */
    public static StartDistribution unspecified() {
        return UNSPECIFIED;
    }

    /** Always starts in one state. */
    public static StartDistribution at(int state) {
        if (state < 0) {
            throw new IllegalArgumentException("The start state cannot be negative: " + state);
        }
        return new StartDistribution(new int[] {state}, new double[] {1}, true);
    }

    /**
     * Starts in each state with the probability at its index. A sum within 1e-5 of 1 is rescaled.
     *
     * @throws IllegalArgumentException if a probability is negative or not a number, or the sum is further from 1
     */
    public static StartDistribution of(double[] probabilities) {
        return of(IntStream.range(0, probabilities.length).toArray(), probabilities);
    }

    /** The same for the listed states alone, which must ascend. */
    public static StartDistribution of(int[] states, double[] probabilities) {
        if (states.length != probabilities.length
                || IntStream.range(0, states.length).anyMatch(i -> states[i] <= (i == 0 ? -1 : states[i - 1]))) {
            throw new IllegalArgumentException(
                    "The start states must ascend from 0 or above, with a probability for each");
        }
        double sum = Distributions.checkedSum(probabilities, "The start probabilities");
        // What was rescaled once is left alone, so that a stored start reads back exactly.
        double divisor = Math.abs(sum - 1) <= Math.ulp(1.0) ? 1 : sum;
        int[] kept = IntStream.range(0, states.length)
                .filter(i -> probabilities[i] > 0)
                .toArray();
        return new StartDistribution(
                IntStream.of(kept).map(i -> states[i]).toArray(),
                IntStream.of(kept).mapToDouble(i -> probabilities[i] / divisor).toArray(),
                true);
    }

    /** False when nobody named a start, so that the model starts in its first state by default. */
    public boolean isSpecified() {
        return specified;
    }

    /** How many states an episode can start in. */
    public int size() {
        return states.length;
    }

    /** One of those states. They ascend as {@code index} runs from 0 to {@code size() − 1}. */
    public int stateAt(int index) {
        return states[index];
    }

    /** The probability of {@code stateAt(index)}. */
    public double probabilityAt(int index) {
        return probabilities[index];
    }

    /** The mean of a function of the first state. */
    public double mean(IntToDoubleFunction function) {
        CompensatedSum sum = new CompensatedSum();
        for (int i = 0; i < states.length; i++) {
            sum.add(probabilities[i] * function.applyAsDouble(states[i]));
        }
        return sum.value();
    }

    /** Draws a state. */
    public int sample(RandomGenerator random) {
        int found = Arrays.binarySearch(cumulative, random.nextDouble());
        return states[Math.min(states.length - 1, found < 0 ? -found - 1 : found + 1)];
    }
}
