package org.bellvec.cli;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;
import org.bellvec.model.ControlTask;
import org.bellvec.model.Environment;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardRange;

/** A world that the program behind a {@link Call} resets and steps. A state is a point, or a single number. */
public final class LiveWorld {
    private final int actions;
    private final RewardRange range;
    private final LongFunction<double[]> reset;
    private final IntFunction<double[]> step;
    private int states;
    private boolean truncated;
    private double[] lowest = {};
    private double[] highest = {};

    /**
     * A world whose size is still to be given.
     *
     * @param reset takes a seed, and gives the first state
     * @param step takes an action, and gives the reward, 1 if the episode has ended, 1 if it was truncated, and the next state
     */
    public LiveWorld(
            int actions,
            double lowestReward,
            double highestReward,
            LongFunction<double[]> reset,
            IntFunction<double[]> step) {
        this.actions = actions;
        range = RewardRange.of(lowestReward, highestReward);
        this.reset = reset;
        this.step = step;
    }

    public void hasStates(int count) {
        states = count;
    }

    public void hasPoints(double[] low, double[] high) {
        lowest = low.clone();
        highest = high.clone();
    }

    public boolean isControlTask() {
        return lowest.length > 0;
    }

    private double[] begin(RandomGenerator random) {
        return reset.apply(random.nextLong() >>> 1);
    }

    private double[] take(int action) {
        double[] told = step.apply(action);
        truncated = told[2] != 0;
        return told;
    }

    public Environment numbered() {
        return new Environment() {
            @Override
            public int states() {
                return states;
            }

            @Override
            public int actions() {
                return actions;
            }

            @Override
            public RewardRange rewardRange() {
                return range;
            }

            @Override
            public int reset(RandomGenerator random) {
                return (int) begin(random)[0];
            }

            @Override
            public void step(int at, int state, int action, RandomGenerator random, Outcome outcome) {
                double[] told = take(action);
                outcome.set((int) told[3], told[0], told[1] != 0);
            }

            @Override
            public boolean truncated() {
                return truncated;
            }
        };
    }

    public ControlTask controlTask(int horizon) {
        return new ControlTask() {
            @Override
            public int horizon() {
                return horizon;
            }

            @Override
            public double[] lowest() {
                return lowest.clone();
            }

            @Override
            public double[] highest() {
                return highest.clone();
            }

            @Override
            public int actions() {
                return actions;
            }

            @Override
            public RewardRange rewardRange() {
                return range;
            }

            @Override
            public double[] reset(RandomGenerator random) {
                return begin(random);
            }

            @Override
            public Step<double[]> step(int at, double[] state, int action, RandomGenerator random) {
                double[] told = take(action);
                return new Step<>(Arrays.copyOfRange(told, 3, told.length), told[0], told[1] != 0);
            }

            @Override
            public boolean truncated() {
                return truncated;
            }
        };
    }
}
