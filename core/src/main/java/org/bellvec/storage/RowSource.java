package org.bellvec.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionFunction;
import org.bellvec.packed.BlockSink;
import org.bellvec.packed.Extent;
import org.bellvec.packed.KeptBlocks;
import org.bellvec.packed.Stage;
import org.bellvec.packed.StageFacts;
import org.bellvec.packed.Workspace;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;
import org.jspecify.annotations.Nullable;

/** Rows that can be listed a state at a time, and so be packed over any range. An instance serves one thread. */
@FunctionalInterface
public interface RowSource {
    void list(int step, int state, RowFeed feed);

    static RowSource of(Model model) {
        return model.unwrap(MatrixFreeModel.class).map(MatrixFreeModel::rows).orElse((step, state, feed) -> {
            for (int index = 0; index < model.actionCount(step, state); index++) {
                int action = model.action(step, state, index);
                model.forEachTransition(
                        step, state, action, feed.row(state, action).declared());
            }
        });
    }

    /** Refuses a user's own model that has a bad row, and stores nothing. The library's models were checked when made. */
    static void checkIfForeign(Model model, ModelOptions options) {
        if (model.unwrap(OperatorSource.class).isEmpty()) {
            of(model).streamAll(Frame.of(model), model.steps(), options, null);
        }
    }

    /** The same on the calling thread, for a call that builds no model. */
    static void checkIfForeign(Model model) {
        checkIfForeign(model, ModelOptions.defaults().withThreads(1));
    }

    static RowSource of(int actions, TransitionFunction function) {
        return (_, state, feed) -> {
            for (int action = 0; action < actions; action++) {
                function.list(state, action, feed.row(state, action));
            }
        };
    }

    /** A model's rows under other numbers, among this many states. A state that nothing maps to is terminal. */
    static RowSource renumbered(Model model, int states, int[] newState, IntUnaryOperator newAction) {
        int[] oldState = new int[states];
        Arrays.fill(oldState, -1);
        for (int state = 0; state < newState.length; state++) {
            oldState[newState[state]] = state;
        }
        return (step, state, feed) -> {
            int old = oldState[state];
            for (int index = 0; old >= 0 && index < model.actionCount(step, old); index++) {
                int action = model.action(step, old, index);
                feed.row(state, newAction.applyAsInt(action)).declared();
                model.forEachTransition(
                        step,
                        old,
                        action,
                        (next, probability, reward, done) -> feed.visit(newState[next], probability, reward, done));
            }
        };
    }

    /** A stage for each step, of these states alone. Their memory is freed once they are unreachable. */
    static List<Operator> packRange(Model model, int from, int to, ModelOptions options) {
        NativeMemory memory = new NativeMemory(new MemoryBudget(options.memoryLimit()));
        return List.copyOf(
                of(model).pack(Frame.of(model), model.steps(), new Extent(from, to, model.states()), options, memory));
    }

    /** Checks one step's rows, and packs them if there is a sink. A stationary model's step is −1. */
    default StageFacts stream(Frame frame, int step, Extent extent, ModelOptions options, @Nullable BlockSink sink) {
        return stream(frame, step, extent, options, sink, new Workspace());
    }

    default StageFacts stream(
            Frame frame, int step, Extent extent, ModelOptions options, @Nullable BlockSink sink, Workspace workspace) {
        // A sink may write to a file, which only the caller's thread can be interrupted in.
        ModelOptions own = sink instanceof KeptBlocks ? options : options.withThreads(1);
        RowFeed feed = new RowFeed(
                extent, (state, action, fault) -> frame.invalid(step, state, action, fault), own, sink, workspace);
        try {
            for (int state = extent.from(); state < extent.to(); state++) {
                list(Math.max(0, step), state, feed);
            }
            return feed.finish();
        } finally {
            feed.abandon();
        }
    }

    /** The same for all states of every step. */
    default List<StageFacts> streamAll(Frame frame, OptionalInt steps, ModelOptions options, @Nullable BlockSink sink) {
        return IntStream.range(0, steps.orElse(1))
                .mapToObj(step -> stream(
                        frame,
                        steps.isEmpty() ? -1 : step,
                        Extent.whole(frame.states().size()),
                        options,
                        sink))
                .toList();
    }

    /** A stage for each step. */
    default List<Stage> pack(Frame frame, OptionalInt steps, Extent extent, ModelOptions options, NativeMemory memory) {
        List<Stage> stages = new ArrayList<>();
        for (int step = 0; step < steps.orElse(1); step++) {
            KeptBlocks blocks = new KeptBlocks(memory);
            stages.add(blocks.toStage(stream(frame, steps.isEmpty() ? -1 : step, extent, options, blocks)));
        }
        return stages;
    }
}
