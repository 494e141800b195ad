package org.example;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bellvec.model.Environment;
import org.bellvec.model.Features;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardRange;

/** A queue of up to five jobs, served slowly (0) or fast (1), with features of its own. */
final class Queue implements Environment, Features {
    private static final int MOST_JOBS = 5;

    @Override
    public int states() {
        return MOST_JOBS + 1;
    }

    @Override
    public int actions() {
        return 2;
    }

    @Override
    public RewardRange rewardRange() {
        return RewardRange.of(-7, 0);
    }

    @Override
    public int reset(RandomGenerator random) {
        return 0;
    }

    @Override
    public void step(int step, int jobs, int action, RandomGenerator random, Outcome outcome) {
        int served = random.nextDouble() < (action == 1 ? 0.9 : 0.2) ? 1 : 0;
        int arrived = random.nextDouble() < 0.5 ? 1 : 0;
        outcome.set(Math.min(MOST_JOBS, Math.max(0, jobs - served) + arrived), -jobs - 2 * action, false);
    }

    @Override
    public int dimension() {
        return 6;
    }

    @Override
    public void write(int step, int jobs, int action, double[] out) {
        Arrays.fill(out, 0);
        out[3 * action + Math.min(jobs, 2)] = 1;
    }
}
