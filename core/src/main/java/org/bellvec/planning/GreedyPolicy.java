package org.bellvec.planning;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.bellvec.backup.CompactPolicy;
import org.bellvec.backup.Operator;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Block;
import org.jspecify.annotations.Nullable;

/** The latest greedy policy, readied for sweeps of its own: on a compact copy of its rows where that pays. */
final class GreedyPolicy {
    private final Problem problem;
    private final int[] greedy;
    private final int[] followed;
    private final double[] rewards;
    private final @Nullable CompactPolicy compact;
    private final FixedBackup backup;
    private final Team.Task followBlock = this::followBlock;
    private final AtomicInteger changes = new AtomicInteger();

    GreedyPolicy(Problem problem, int[] greedy) {
        this.problem = problem;
        this.greedy = greedy;
        followed = problem.newSlots();
        Arrays.fill(followed, Block.NO_SLOT);
        // A mapped model can be far larger than memory. The copy changes no bit, so the machine may have a say.
        compact = problem.operator(0)
                .compactPolicy(Math.min(problem.spareBytes(), Memory.defaultLimit() / 4))
                .orElse(null);
        if (compact != null) {
            problem.onClose(compact::close);
        }
        Operator operator = problem.operator(0);
        boolean patterned = compact == null && operator.usesPolicyRewards();
        rewards = patterned ? problem.newValues() : new double[0];
        backup = compact == null
                ? new FixedBackup(problem, operator, followed).withRewards(rewards)
                : new FixedBackup(problem, compact.operator(), compact.slots());
    }

    /** Takes the greedy slots as they are now, and returns the share of states in which they have changed. */
    double update() {
        changes.set(0);
        problem.sweeper.team().run(problem.operator(0).blocks(), followBlock);
        return (double) changes.get() / problem.states();
    }

    private void followBlock(int block, int worker) {
        int from = problem.operator(0).firstState(block);
        int to = problem.operator(0).firstState(block + 1);
        if (!Arrays.equals(followed, from, to, greedy, from, to)) {
            int changed = 0;
            for (int state = from; state < to; state++) {
                if (followed[state] != greedy[state]) {
                    changed++;
                    followed[state] = greedy[state];
                    if (rewards.length > 0) {
                        rewards[state] = problem.operator(0).policyReward(block, state, greedy[state]);
                    }
                }
            }
            changes.addAndGet(changed);
        }
        if (compact != null) {
            compact.follow(block, greedy);
        }
    }

    FixedBackup backup() {
        return backup;
    }
}
