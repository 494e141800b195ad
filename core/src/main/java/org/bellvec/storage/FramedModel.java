package org.bellvec.storage;

import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.packed.ActionSets;
import org.bellvec.packed.StageFacts;

/** What the library's own models share: a frame, and action sets that are known without listing any row. */
public abstract class FramedModel implements Model, OperatorSource {
    private final Frame frame;
    private final int states;

    protected FramedModel(Frame frame) {
        this.frame = frame;
        states = frame.states().size();
    }

    public abstract ActionSets actionSets(int step);

    protected final Frame frame() {
        return frame;
    }

    /** The action's slot, or a refusal if the state lacks it. */
    protected final int slot(int step, int state, int action) {
        int slot = indexOfAction(step, state, action);
        if (slot < 0) {
            throw new IllegalArgumentException("State '" + stateLabels().name(state) + "' has no action "
                    + (action >= 0 && action < actions() ? "'" + actionLabels().name(action) + "'" : action));
        }
        return slot;
    }

    protected static ModelSummary summarize(List<StageFacts> steps, long bytes) {
        RowFacts rows =
                steps.stream().map(StageFacts::rows).reduce(RowFacts::union).orElseThrow();
        return ModelSummary.of(
                steps.stream().mapToLong(StageFacts::pairs).sum(),
                steps.stream().mapToLong(StageFacts::transitions).sum(),
                bytes,
                rows.lowestReward(),
                rows.highestReward(),
                steps.stream().mapToDouble(StageFacts::largestRescale).max().orElseThrow(),
                rows.canEnd());
    }

    @Override
    public final int states() {
        return states;
    }

    @Override
    public final int actions() {
        return frame.actions().size();
    }

    @Override
    public final int actionCount(int step, int state) {
        return actionSets(step).count(Objects.checkIndex(state, states()));
    }

    @Override
    public final int action(int step, int state, int index) {
        return actionSets(step).action(Objects.checkIndex(state, states()), index);
    }

    @Override
    public final int indexOfAction(int step, int state, int action) {
        return actionSets(step).slot(Objects.checkIndex(state, states()), action);
    }

    @Override
    public final StartDistribution start() {
        return frame.start();
    }

    @Override
    public final Labels stateLabels() {
        return frame.states();
    }

    @Override
    public final Labels actionLabels() {
        return frame.actions();
    }

    @Override
    public final StateSets stateSets() {
        return frame.sets();
    }

    @Override
    public final boolean holdsCosts() {
        return frame.holdsCosts();
    }

    @Override
    public final OptionalDouble uniformRate() {
        return frame.uniformRate();
    }

    @Override
    public String toString() {
        return "Model[" + states() + " states, " + actions() + " actions]";
    }
}
