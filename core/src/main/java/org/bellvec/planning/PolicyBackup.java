package org.bellvec.planning;

import java.util.Arrays;
import org.bellvec.model.Policy;
import org.bellvec.simd.Block;

/** The Bellman operator of a fixed policy, which is affine: T·v = r + γP·v. */
interface PolicyBackup extends Backup {
    /** Writes γP·values to {@code out}. */
    void applyWithoutRewards(double[] values, double[] out);

    /** Follows whatever {@code slots} holds at the time of each call. */
    static PolicyBackup of(Problem problem, int step, int[] slots) {
        return new FixedBackup(problem, problem.operator(step), slots);
    }

    /** Checks the policy against the model's actions at this step. */
    static PolicyBackup of(Problem problem, int step, Policy policy) {
        return policy.isDeterministic()
                ? of(problem, step, slotsOf(problem, step, policy))
                : new RandomPolicyBackup(problem, step, policy);
    }

    /** The slot of the policy's action in each state. */
    static int[] slotsOf(Problem problem, int step, Policy policy) {
        int[] slots = problem.newSlots();
        Arrays.fill(slots, Block.NO_SLOT);
        for (int state = 0; state < problem.states(); state++) {
            if (problem.model.actionCount(step, state) > 0) {
                slots[state] = Choices.slot(problem.model, step, state, policy.action(step, state));
            }
        }
        return slots;
    }
}
