package org.bellvec.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.packed.EntryKind;
import org.bellvec.packed.RowSumException;
import org.bellvec.packed.Stage;
import org.bellvec.packed.StagePacker;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;

/** Feeds ordered entries to one packer per step, and words their faults. A fault frees all that was packed. */
final class ModelAssembly {
    private static final int ENTRIES_PER_REPORT = 1 << 16;

    private final ModelOptions options;
    private final NativeMemory memory;
    private final List<Stage> stages = new ArrayList<>();
    private StagePacker packer;
    private Labels stateLabels;
    private Labels actionLabels;
    private StartDistribution start = StartDistribution.unspecified();
    private boolean stationary = true;
    private boolean costs;
    private StateSets stateSets = StateSets.none();
    private boolean spent;
    private int untilReport = ENTRIES_PER_REPORT;

    ModelAssembly(int states, int actions, ModelOptions options, MemoryBudget budget) {
        this.options = options;
        memory = new NativeMemory(budget);
        stateLabels = Labels.numbered(states);
        actionLabels = Labels.numbered(actions);
        packer = new StagePacker(states, options.rowSumTolerance(), memory);
    }

    void stateLabels(Labels labels) {
        stateLabels = labels;
    }

    void actionLabels(Labels labels) {
        actionLabels = labels;
    }

    void start(StartDistribution distribution) {
        start = distribution;
    }

    void holdsCosts(boolean holds) {
        costs = holds;
    }

    void stateSets(StateSets sets) {
        stateSets = sets;
    }

    void differByStep() {
        stationary = false;
    }

    void add(int step, int state, int action, int next, double probability, double reward, EntryKind kind) {
        requireUsable();
        if (step < stages.size() || (step == stages.size() && state < packer.state())) {
            throw invalid(
                    step,
                    state,
                    -1,
                    "it comes after a later state or step. A streaming builder needs them in ascending order;"
                            + " ModelBuilder.of takes any order");
        }
        try {
            while (stages.size() < step) {
                endStage();
            }
            packer.add(state, action, next, probability, reward, kind);
        } catch (RowSumException | MemoryLimitException e) {
            throw abandon(e);
        }
        if (--untilReport == 0) {
            untilReport = ENTRIES_PER_REPORT;
            options.progress().onProgress("Packing", (double) state / stateLabels.size());
        }
    }

    Model finish(int steps) {
        try {
            while (stages.size() < steps) {
                endStage();
            }
        } catch (RowSumException | MemoryLimitException e) {
            throw abandon(e);
        }
        spent = true;
        return new PackedModel(stages, stationary, stateLabels, actionLabels, start, stateSets, costs, memory);
    }

    private void endStage() {
        Stage stage = packer.finish();
        if (stage.counts().pairs() == 0 && !stationary) {
            throw abandon(new IllegalArgumentException("Step " + stages.size() + " has no transitions"));
        }
        stages.add(stage);
        packer = new StagePacker(stateLabels.size(), options.rowSumTolerance(), memory);
    }

    void requireUsable() {
        if (spent) {
            throw new IllegalStateException("This builder has already built its model, or failed to");
        }
    }

    private RuntimeException abandon(RuntimeException cause) {
        spent = true;
        memory.close();
        if (!(cause instanceof RowSumException row)) {
            return cause;
        }
        String fault = row.action() == RowSumException.NO_ACTION
                ? "it has a reward but no transitions, and a terminal state earns nothing"
                : "the probabilities sum to " + readable(row.sum()) + ", not 1";
        return invalid(stages.size(), row.state(), row.action(), fault);
    }

    private static String readable(double sum) {
        return Double.isFinite(sum)
                ? BigDecimal.valueOf(sum)
                        .round(new MathContext(15))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(sum);
    }

    InvalidModelException invalid(int step, int state, int action, String fault) {
        String where = "State '" + stateLabels.name(state) + "'"
                + (action < 0 ? "" : ", action '" + actionLabels.name(action) + "'")
                + (stationary ? "" : ", in step " + (step + 1) + " (counted from 1)");
        return new InvalidModelException(where + ": " + fault, step, state, action);
    }
}
