package org.bellvec.io.format;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** Makes a model of a {@link ChoiceTable} under one reward structure at a time, as its {@link Markers} say. */
final class ChoicePacker {
    /** Of the size of a mean's terms. It allows for their rounding, and for no edit. */
    private static final double MEAN_TOLERANCE = 1e-9;

    private final Path file;
    private final ChoiceTable table;
    private final Markers markers;
    private final MarkedFrame marked;
    private final int states;
    private final BitSet loops;
    private final ModelOptions options;

    /** The terminal states and the copies, whose loops are only for other tools. */
    private final BitSet idle = new BitSet();

    /** The loops are the deadlocks that get one. */
    ChoicePacker(Path file, ChoiceTable table, Labels fileStates, BitSet loops, ModelOptions options) throws FileFault {
        this.file = file;
        this.table = table;
        this.loops = loops;
        this.options = options;
        markers = table.markers;
        try {
            marked = new MarkedFrame(table, fileStates);
        } catch (IllegalArgumentException e) {
            throw stale(String.valueOf(e.getMessage()));
        }
        states = marked.frame.states().size();
        markers.terminals.intStream().forEach(idle::set);
        idle.set(states, fileStates.size());
    }

    private FileFault stale(String how) {
        return new FileFault(
                file,
                "its markers do not fit the rest of it: " + how
                        + ". Convert the model again, or if the file was edited,"
                        + " remove the lines, the array or the entry called bellvec");
    }

    Model pack(int structure, ChoiceRewards rewards) throws FileFault {
        for (int state = idle.nextSetBit(0); state >= 0; state = idle.nextSetBit(state + 1)) {
            if (!loopsForNothing(state, rewards)) {
                throw stale("state " + state + " should only loop, and pay nothing");
            }
        }
        ModelSink sink = ModelSink.of(table.kind(), marked.frame, options);
        try {
            for (int state = 0, choice = 0; state < states; state++) {
                double reward = rewards.ofState().applyAsDouble(state);
                if (loops.get(state)) {
                    sink.pairReward(state, 0, reward);
                    sink.add(state, 0, state, 1, 1, 0, false);
                }
                for (; choice < table.choices() && table.state(choice) == state; choice++) {
                    if (!idle.get(state)) {
                        list(choice, reward, paying(choice, structure, rewards), sink);
                    }
                }
            }
            return sink.build();
        } catch (InvalidModelException e) {
            int choice = IntStream.range(table.firstChoice(e.state()), table.choices())
                    .filter(each -> marked.actionPlaces[table.action(each)] == e.action())
                    .findFirst()
                    .orElse(0);
            String cause = String.valueOf(e.getMessage());
            long line = table.line(choice);
            throw line == 0 ? new FileFault(file, cause) : new FileFault(file, line, cause);
        }
    }

    private boolean loopsForNothing(int state, ChoiceRewards rewards) {
        int choice = table.firstChoice(state);
        int branch = table.firstTransition(choice);
        return table.firstChoice(state + 1) == choice + 1
                && table.firstTransition(choice + 1) == branch + 1
                && table.target(branch) == state
                && rewards.ofState().applyAsDouble(state) == 0
                && rewards.ofChoice().applyAsDouble(choice) == 0
                && rewards.ofTransition().applyAsDouble(branch) == 0;
    }

    /** What the markers give a choice's branches, if its own reward is their mean. Otherwise that was edited, and counts. */
    private ChoiceRewards paying(int choice, int structure, ChoiceRewards rewards) {
        double mean = 0;
        double size = 0;
        for (int at = table.firstTransition(choice); at < table.firstTransition(choice + 1); at++) {
            double term = table.weight(at) * markers.payment(structure, at);
            if (Double.isNaN(term)) {
                return rewards;
            }
            mean += term;
            size += Math.abs(term);
        }
        return Math.abs(mean - rewards.ofChoice().applyAsDouble(choice)) <= MEAN_TOLERANCE * size
                ? new ChoiceRewards(
                        rewards.ofState(),
                        _ -> 0,
                        at -> markers.payment(structure, at)
                                + rewards.ofTransition().applyAsDouble(at))
                : rewards;
    }

    private void list(int choice, double stateReward, ChoiceRewards rewards, ModelSink sink) {
        int state = table.state(choice);
        int action = marked.actionPlaces[table.action(choice)];
        boolean continuous = table.kind() == RowKind.RATES;
        double choiceReward = rewards.ofChoice().applyAsDouble(choice);
        double shared = stateReward + (continuous ? 0 : choiceReward);
        if (shared != 0) {
            sink.pairReward(state, action, shared);
        }
        int end = table.firstTransition(choice + 1);
        // A choice without transitions must still be declared, to be refused.
        if (table.firstTransition(choice) == end) {
            sink.pairReward(state, action, 0);
            sink.add(state, action, state, 0, 0, 0, false);
        }
        for (int at = table.firstTransition(choice); at < end; at++) {
            int target = table.target(at);
            sink.add(
                    state,
                    action,
                    target < states ? target : markers.originals.getInt(target - states),
                    table.weight(at),
                    table.upper(at),
                    rewards.ofTransition().applyAsDouble(at) + (continuous ? choiceReward : 0),
                    target >= states);
        }
    }
}
