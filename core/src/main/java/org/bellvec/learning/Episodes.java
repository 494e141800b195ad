package org.bellvec.learning;

import java.util.List;
import java.util.random.RandomGenerator;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Require;
import org.jspecify.annotations.Nullable;

/** What every runner does between episodes: counting, sums, the curve, the world's random stream and progress. */
final class Episodes {
    /** Plays one episode, and tells {@link #earn} and {@link #regret} what came of it. */
    @FunctionalInterface
    interface Player {
        void play(RandomGenerator random);
    }

    private static final int STEPS_BETWEEN_CHECKS = 1024;

    private final RunOptions options;
    private final boolean hasRegret;
    private final long key;
    private final RandomStream random = new RandomStream(0, "", 0);
    private CompensatedSum reward = new CompensatedSum();
    private final CompensatedSum regret = new CompensatedSum();
    private final Curve.Recorder curve;
    private long played;
    private long nextPoint = 1;

    Episodes(RunOptions options, boolean hasRegret) {
        this.options = options;
        this.hasRegret = hasRegret;
        key = RandomStream.key(options.seed(), "environment", 0);
        curve = new Curve.Recorder("episode", hasRegret ? List.of("regret", "total_reward") : List.of("total_reward"));
    }

    /** Each episode has its own stream, so that agents with one seed meet the same starts. */
    void play(long episodes, Player player) {
        Require.count("number of episodes", episodes);
        for (long i = 0; i < episodes && !Thread.currentThread().isInterrupted(); i++) {
            random.restart(key, played);
            double before = reward.value();
            try {
                player.play(random);
            } catch (Interrupted _) {
                // An episode that was cut short does not count.
                reward = new CompensatedSum();
                reward.add(before);
                return;
            }
            if (++played == nextPoint) {
                curve.add(played, figures());
                nextPoint = Curve.pointAfter(played);
            }
            options.progress().onProgress("Learning", (double) (i + 1) / (double) episodes);
        }
    }

    /** Cuts a long episode short after an interrupt. */
    static void beforeStep(int step) {
        if (step % STEPS_BETWEEN_CHECKS == STEPS_BETWEEN_CHECKS - 1) {
            Interrupted.check();
        }
    }

    void earn(double paid) {
        reward.add(paid);
    }

    void regret(double loss) {
        regret.add(loss);
    }

    long played() {
        return played;
    }

    Curve curve() {
        return curve.endingAt(played, figures());
    }

    private double[] figures() {
        return hasRegret ? new double[] {regret.value(), reward.value()} : new double[] {reward.value()};
    }

    void requireNo(@Nullable String fault, int step) {
        if (fault != null) {
            throw new IllegalStateException(
                    "In episode " + (played + 1) + ", step " + (step + 1) + " (both counted from 1), " + fault);
        }
    }
}
