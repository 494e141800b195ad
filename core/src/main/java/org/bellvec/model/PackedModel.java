package org.bellvec.model;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.packed.AliasTables;
import org.bellvec.packed.Diagonals;
import org.bellvec.packed.Stage;
import org.bellvec.runtime.NativeMemory;

/** A model in the packed, off-heap layout. */
final class PackedModel implements Model, OperatorSource {
    private final Stage[] stages;
    private final boolean stationary;
    private final Labels stateLabels;
    private final Labels actionLabels;
    private final StartDistribution start;
    private final boolean holdsCosts;
    private final StateSets stateSets;
    private final NativeMemory memory;
    private final ModelSummary summary;

    PackedModel(
            List<Stage> stages,
            boolean stationary,
            Labels stateLabels,
            Labels actionLabels,
            StartDistribution start,
            StateSets stateSets,
            boolean holdsCosts,
            NativeMemory memory) {
        this.stateSets = stateSets;
        this.holdsCosts = holdsCosts;
        this.stages = stages.toArray(Stage[]::new);
        this.stationary = stationary;
        this.stateLabels = stateLabels;
        this.actionLabels = actionLabels;
        this.start = start;
        this.memory = memory;
        summary = summarize(stages, memory.bytes());
    }

    private static ModelSummary summarize(List<Stage> stages, long bytes) {
        long pairs = 0;
        long transitions = 0;
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        double rescale = 0;
        for (Stage stage : stages) {
            pairs += stage.counts().pairs();
            transitions += stage.counts().transitions();
            lowest = Math.min(lowest, stage.facts().lowestReward());
            highest = Math.max(highest, stage.facts().highestReward());
            rescale = Math.max(rescale, stage.counts().largestRescale());
        }
        return new ModelSummary(
                pairs,
                transitions,
                bytes,
                lowest,
                highest,
                rescale,
                stages.stream().anyMatch(stage -> stage.facts().canEnd()));
    }

    @Override
    public int states() {
        return stateLabels.size();
    }

    @Override
    public int actions() {
        return actionLabels.size();
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(stages.length);
    }

    @Override
    public int actionCount(int step, int state) {
        return stage(step).actionSets().count(Objects.checkIndex(state, states()));
    }

    @Override
    public int action(int step, int state, int index) {
        return stage(step).actionSets().action(Objects.checkIndex(state, states()), index);
    }

    @Override
    public int indexOfAction(int step, int state, int action) {
        return stage(step).actionSets().slot(Objects.checkIndex(state, states()), action);
    }

    @Override
    public double reward(int step, int state, int action) {
        return stage(step).reward(state, slot(step, state, action));
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        stage(step).visit(state, slot(step, state, action), visitor::visit);
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        int slot = slot(step, state, action);
        AliasTables.Run run = stage(step).aliasTables().run(state / Diagonals.RUN);
        int row = run.order().row(state, slot);
        long bits = random.nextLong();
        int pick = run.rows().pick(row, (int) (bits >>> 32), (int) bits);
        int next = run.rows().cells()[pick];
        outcome.set(next < 0 ? ~next : next, run.rows().reward(row, pick), next < 0);
    }

    @Override
    public Operator operator(int step) {
        requireOpen();
        return stage(step);
    }

    private Stage stage(int step) {
        return stages[stationary ? 0 : Objects.checkIndex(step, stages.length)];
    }

    private int slot(int step, int state, int action) {
        requireOpen();
        int slot = indexOfAction(step, state, action);
        if (slot < 0) {
            throw new IllegalArgumentException("State '" + stateLabels.name(state) + "' has no action "
                    + (action >= 0 && action < actions() ? "'" + actionLabels.name(action) + "'" : action));
        }
        return slot;
    }

    private void requireOpen() {
        if (!memory.isOpen()) {
            throw new IllegalStateException("The model is closed");
        }
    }

    @Override
    public StartDistribution start() {
        return start;
    }

    @Override
    public Labels stateLabels() {
        return stateLabels;
    }

    @Override
    public Labels actionLabels() {
        return actionLabels;
    }

    @Override
    public boolean holdsCosts() {
        return holdsCosts;
    }

    @Override
    public StateSets stateSets() {
        return stateSets;
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }

    @Override
    public void close() {
        memory.close();
        for (Stage stage : stages) {
            stage.aliasTables().clear();
        }
    }

    @Override
    public String toString() {
        return "Model[" + states() + " states, " + actions() + " actions, " + summary.transitions() + " transitions]";
    }
}
