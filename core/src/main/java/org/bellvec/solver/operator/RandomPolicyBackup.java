package org.bellvec.solver.operator;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.backup.Sweeper;
import org.bellvec.graph.Choices;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Block;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;

/** A random policy's backup as a weighted sum of deterministic ones: layer k takes each state's k-th possible action. */
final class RandomPolicyBackup implements PolicyBackup {
    private final Bellman bellman;
    private final Sweeper sweeper;
    private final Operator operator;
    private final int[] firstChoice;
    private final IntArrayList choiceSlots = new IntArrayList();
    private final DoubleArrayList choiceWeights = new DoubleArrayList();
    private final int[] layerSlots;
    private final double[] layerValues;
    private final Sweep withRewards;
    private final Sweep withoutRewards;
    private final Team.Task mixBlock = this::mixBlock;
    private int mostChoices;
    private double largestReward;
    private double stateReward;
    private Sweep sweep;
    private double[] out = {};

    RandomPolicyBackup(Bellman bellman, int step, Policy policy) {
        this.bellman = bellman;
        sweeper = bellman.sweeper();
        operator = bellman.operator(step);
        layerSlots = bellman.newSlots();
        layerValues = bellman.newValues();
        withRewards = bellman.newSweep();
        withoutRewards = bellman.newSweepWithoutRewards();
        sweep = withRewards;
        firstChoice = new int[layerSlots.length + 1];
        for (int i = 0; i < layerSlots.length; i++) {
            int state = i;
            stateReward = 0;
            if (state < bellman.states()) {
                Choices.forEach(bellman.model(), policy, step, state, (slot, action, probability) -> {
                    choiceSlots.add(slot);
                    choiceWeights.add(probability);
                    stateReward += probability * Math.abs(bellman.model().reward(step, state, action));
                });
            }
            firstChoice[state + 1] = choiceSlots.size();
            mostChoices = Math.max(mostChoices, firstChoice[state + 1] - firstChoice[state]);
            largestReward = Math.max(largestReward, stateReward);
        }
    }

    @Override
    public Change apply(double[] values, double[] out) {
        mix(withRewards, values, out);
        return sweeper.measure(values, out);
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        mix(withoutRewards, values, out);
    }

    @Override
    public double choices() {
        return Math.max(1, (double) choiceSlots.size() / bellman.states());
    }

    private void mix(Sweep sweep, double[] values, double[] out) {
        sweep.aim(Sweep.Mode.FIXED, values, layerValues, layerSlots);
        bellman.countSweeps(mostChoices, bellman.policySweepWork());
        sweeper.prepare(operator, sweep);
        this.sweep = sweep;
        this.out = out;
        sweeper.team().run(operator.blocks(), mixBlock);
    }

    private void mixBlock(int block, int worker) {
        int from = operator.firstState(block);
        int to = operator.firstState(block + 1);
        Arrays.fill(out, from, to, 0);
        for (int layer = 0; selectLayer(layer, from, to); layer++) {
            sweeper.backUp(operator, block, sweep, worker);
            for (int state = from; state < to; state++) {
                if (layerSlots[state] != Block.NO_SLOT) {
                    out[state] += choiceWeights.getDouble(firstChoice[state] + layer) * layerValues[state];
                }
            }
        }
    }

    private boolean selectLayer(int layer, int from, int to) {
        boolean any = false;
        for (int state = from; state < to; state++) {
            boolean present = layer < firstChoice[state + 1] - firstChoice[state];
            layerSlots[state] = present ? choiceSlots.getInt(firstChoice[state] + layer) : Block.NO_SLOT;
            any |= present;
        }
        return any;
    }

    /** Rewards of different actions can cancel, so their sizes count in full. */
    @Override
    public double error(double before, double after) {
        double size = before + largestReward + facts().cancellation();
        return facts().relativeError() * size + (size == 0 ? 0 : Double.MIN_NORMAL);
    }

    /** The mixed rows are longer by the sum over actions, and their weights sum to 1 only within rounding. */
    @Override
    public RowFacts facts() {
        return operator.facts().withRoundings(mostChoices, 3 * ROUNDOFF);
    }
}
