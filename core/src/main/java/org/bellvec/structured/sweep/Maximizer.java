package org.bellvec.structured.sweep;

import java.util.Arrays;
import org.bellvec.simd.Block;
import org.bellvec.simd.Fma;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Sweep;
import org.bellvec.simd.TensorKernels;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Batcher;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Index;
import org.bellvec.structured.expectation.Structure;

/**
 * Finds the best of some actions for each of many <i>tickets</i>, on one thread. Offers are gathered into batches, so the answers
 * stand only after {@link #flush}.
 */
final class Maximizer extends Batcher {
    static final int NO_ACTION = -1;

    private final Structure structure;
    private final AllowedActions allowed;
    private final double[] rewards = new double[Columns.ROWS];
    private final double[] values = new double[Columns.ROWS];
    private double[] best = {};
    private int[] bestActions = {};
    private double[] expectations = {};
    private double rewardScale;
    private double discount;
    private TensorKernels kernels = KernelSet.scalar().tensors();

    Maximizer(Structure structure) {
        super(structure.pairs());
        this.structure = structure;
        allowed = structure.allowed();
    }

    void aim(int step, Sweep sweep, double[] expected, TensorKernels chosen) {
        batch.step = step;
        rewardScale = sweep.rewardScale();
        discount = sweep.discount();
        expectations = expected;
        kernels = chosen;
    }

    /** Starts this many tickets, with no action yet. */
    void open(int count) {
        if (best.length < count) {
            best = new double[count];
            bestActions = new int[count];
        }
        Arrays.fill(best, 0, count, Double.NEGATIVE_INFINITY);
        Arrays.fill(bestActions, 0, count, NO_ACTION);
    }

    /** Offers the state's allowed actions from {@code from} to before {@code to}. The earliest offer wins a tie. */
    void offer(int ticket, int state, int from, int to) {
        takeAllowed(allowed, ticket, state, from, to);
    }

    /** Backs up these states with all of their actions. */
    void backUp(int from, int to, Sweep sweep) {
        open(to - from);
        takeStates(allowed, from, to);
        flush();
        if (allowed.slotsAreActions() && !allowed.canEnd()) {
            System.arraycopy(best, 0, sweep.out(), from, to - from);
            System.arraycopy(bestActions, 0, sweep.slots(), from, to - from);
        } else {
            storeAll(from, to, sweep);
        }
    }

    private void storeAll(int from, int to, Sweep sweep) {
        for (int state = from; state < to; state++) {
            store(state - from, state, sweep);
        }
    }

    @Override
    public void handle() {
        Index index = structure.expectation().index;
        structure.rewards().evaluate(batch, rewards, values);
        int start = rows.isStretch() ? batch.startIn(index) : -1;
        if (start >= 0) {
            compareStretch(expectations, start);
            return;
        }
        batch.read(index, expectations, values);
        if (rows.isStretch()) {
            compareStretch(values, 0);
        } else if (rows.isCut()) {
            compareCut(rows.firstTicket(), rows.firstAction(), rows.size());
        } else {
            compareRows(rows.tickets(), rows.actions(), rows.size());
        }
    }

    private void compareCut(int firstTicket, int action, int count) {
        for (int row = 0; row < count; row++) {
            double value = Fma.of(discount, values[row], rewardScale * rewards[row]);
            if (value > best[firstTicket + row]) {
                best[firstTicket + row] = value;
                bestActions[firstTicket + row] = action;
            }
        }
    }

    private void compareStretch(double[] future, int start) {
        int ticket = rows.firstTicket();
        int row = kernels.firstMaximum(rewardScale, rewards, discount, future, start, rows.size(), best[ticket]);
        if (row >= 0) {
            best[ticket] = Fma.of(discount, future[start + row], rewardScale * rewards[row]);
            bestActions[ticket] = rows.firstAction() + row;
        }
    }

    private void compareRows(int[] tickets, int[] actions, int count) {
        for (int row = 0; row < count; row++) {
            double value = Fma.of(discount, values[row], rewardScale * rewards[row]);
            if (value > best[tickets[row]]) {
                best[tickets[row]] = value;
                bestActions[tickets[row]] = actions[row];
            }
        }
    }

    /** −∞ if nothing that was offered is allowed. */
    double best(int ticket) {
        return best[ticket];
    }

    int bestAction(int ticket) {
        return bestActions[ticket];
    }

    /** Makes a ticket's answer the result of the sweep in this state. */
    void store(int ticket, int state, Sweep sweep) {
        boolean acts = bestActions[ticket] != NO_ACTION;
        sweep.out()[state] = acts ? best[ticket] : 0;
        sweep.slots()[state] = acts ? allowed.slot(batch.step, state, bestActions[ticket]) : Block.NO_SLOT;
    }
}
