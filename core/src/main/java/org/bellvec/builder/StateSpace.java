package org.bellvec.builder;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalInt;
import org.bellvec.common.ProgressListener;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.TransitionFunction;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Patience;
import org.bellvec.runtime.Require;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowSource;

/**
 * The states of your own type that can be reached from a start, numbered breadth first from 0, and their packed model.
 * States must be immutable, with {@code equals} and {@code hashCode}, as records are. Immutable and thread-safe.
 *
 * @param <S> the type of the states
 */
public final class StateSpace<S> {
    /**
     * A {@link TransitionFunction} over your own states. It is called twice for each pair, on the calling thread, and must
     * list the same outcomes both times.
     *
     * @param <S> the type of the states
     */
    @FunctionalInterface
    public interface Transitions<S> {
        /** Gives each outcome of the action to the visitor. Giving none says that the state lacks the action. */
        void list(S state, int action, Visitor<S> visitor);
    }

    /**
     * A {@link TransitionVisitor} over your own states.
     *
     * @param <S> the type of the states
     */
    @FunctionalInterface
    public interface Visitor<S> {
        /** Receives one outcome. If it is {@code done}, nothing is earned after its reward. */
        void visit(S next, double probability, double reward, boolean done);
    }

    private static final int STATES_PER_REPORT = 1 << 14;

    private final ObjectArrayList<S> states = new ObjectArrayList<>();
    private final Object2IntOpenHashMap<S> numbers = new Object2IntOpenHashMap<>();
    private final Model model;

    private StateSpace(S start, int actions, int limit, Transitions<S> transitions, ModelOptions options) {
        numbers.defaultReturnValue(-1);
        BitSet entered = discover(start, actions, limit, transitions, options.progress());
        TransitionFunction numbered = (state, action, visitor) -> {
            if (entered.get(state)) {
                transitions.list(
                        states.get(state),
                        action,
                        (next, probability, reward, done) ->
                                visitor.visit(probability > 0 ? known(next) : state, probability, reward, done));
            }
        };
        Frame frame = Frame.numbered(states.size(), actions).withStart(StartDistribution.at(0));
        try {
            model = PackedModel.of(frame, OptionalInt.empty(), RowSource.of(actions, numbered), options);
        } catch (InvalidModelException e) {
            throw new InvalidModelException(
                    e.getMessage() + ". That state is " + states.get(e.state()), e.step(), e.state(), e.action());
        }
    }

    /**
     * Finds the reachable states and packs their model. A state that only endings lead to is terminal, and is never listed.
     *
     * @param limit the most states to find, so that an endless space is refused
     * @throws IllegalArgumentException if there are more
     * @throws InvalidModelException for a bad row
     */
    public static <S> StateSpace<S> explore(S start, int actions, int limit, Transitions<S> transitions) {
        return explore(start, actions, limit, transitions, ModelOptions.defaults());
    }

    /** As {@link #explore(Object, int, int, Transitions)}, with options. */
    public static <S> StateSpace<S> explore(
            S start, int actions, int limit, Transitions<S> transitions, ModelOptions options) {
        Require.count("limit on states", limit);
        return new StateSpace<>(start, actions, limit, transitions, options);
    }

    /** Returns the states that an episode can be in. */
    private BitSet discover(S start, int actions, int limit, Transitions<S> transitions, ProgressListener progress) {
        BitSet entered = new BitSet();
        IntArrayList queue = new IntArrayList();
        Visitor<S> visitor = (next, probability, _, done) -> {
            int number = probability > 0 ? number(next, limit) : -1;
            if (number >= 0 && !done && !entered.get(number)) {
                entered.set(number);
                queue.add(number);
            }
        };
        visitor.visit(start, 1, 0, false);
        Patience patience = new Patience();
        for (int head = 0; head < queue.size(); head++) {
            patience.check();
            for (int action = 0; action < actions; action++) {
                transitions.list(states.get(queue.getInt(head)), action, visitor);
            }
            if (head % STATES_PER_REPORT == 0) {
                progress.onProgress("Exploring", (double) states.size() / limit);
            }
        }
        return entered;
    }

    private int number(S state, int limit) {
        int number = numbers.putIfAbsent(Objects.requireNonNull(state, "A state is null"), states.size());
        if (number >= 0) {
            return number;
        }
        if (states.size() == limit) {
            throw new IllegalArgumentException("More than the limit of " + limit + " states can be reached, such as "
                    + state + ". Bound the states, see that their type has equals and hashCode, or raise the limit");
        }
        states.add(state);
        return states.size() - 1;
    }

    private int known(S state) {
        return indexOf(state)
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "The function listed " + state
                                        + " only on its second call. It must list the same outcomes each time, and states must not change"));
    }

    /** The model. It starts in state 0, the start. Close it to free its memory early. */
    public Model model() {
        return model;
    }

    /** The state with this number. */
    public S state(int index) {
        return states.get(index);
    }

    /** The number of a state, if it can be reached. */
    public OptionalInt indexOf(S state) {
        int number = numbers.getInt(state);
        return number < 0 ? OptionalInt.empty() : OptionalInt.of(number);
    }
}
