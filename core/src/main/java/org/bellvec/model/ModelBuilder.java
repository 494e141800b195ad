package org.bellvec.model;

import java.util.function.IntUnaryOperator;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.packed.EntryKind;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.TransitionBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Model} from its transitions, in memory that follows their number.
 *
 * <p>An action is available in a state once it has a transition there, and its probabilities must then sum to 1. A state
 * without transitions is terminal. Repeated transitions add their probabilities. Rewards given for a transition, for its
 * action and for its state add up.
 *
 * <p>A bad row throws {@link InvalidModelException}, and a model that outgrows its limit {@link MemoryLimitException}.
 * A builder makes one model and is not thread-safe.
 */
public final class ModelBuilder {
    private static final EntryKind[] KINDS = EntryKind.values();

    private final ModelAssembly assembly;
    private final int states;
    private final int actions;
    private final @Nullable TransitionBuffer unsorted;
    private int step;
    private int steps = 1;

    private ModelBuilder(int states, int actions, ModelOptions options, boolean inOrder) {
        if (states < 1 || states > Memory.LONGEST_ARRAY || actions < 1) {
            throw new IllegalArgumentException("A model needs from 1 to " + Memory.LONGEST_ARRAY
                    + " states and at least 1 action, not " + states + " and " + actions);
        }
        Memory.requireHeap("A model of " + states + " states", 5.0 * states);
        this.states = states;
        this.actions = actions;
        MemoryBudget budget = new MemoryBudget(options.memoryLimit());
        assembly = new ModelAssembly(states, actions, options, budget);
        unsorted = inOrder ? null : new TransitionBuffer(budget);
    }

    /** A builder that takes its calls in any order. It holds 40 bytes a call until {@link #build} sorts them. */
    public static ModelBuilder of(int states, int actions) {
        return of(states, actions, ModelOptions.defaults());
    }

    /** As {@link #of(int, int)}, with options. */
    public static ModelBuilder of(int states, int actions, ModelOptions options) {
        return new ModelBuilder(states, actions, options, false);
    }

    /**
     * A builder that packs as it goes, and so never holds a second copy of the model. Steps, and states within a step,
     * must come in ascending order; the calls for one state may come in any.
     */
    public static ModelBuilder streaming(int states, int actions) {
        return streaming(states, actions, ModelOptions.defaults());
    }

    /** As {@link #streaming(int, int)}, with options. */
    public static ModelBuilder streaming(int states, int actions, ModelOptions options) {
        return new ModelBuilder(states, actions, options, true);
    }

    /** Validates and packs any model, such as your own implementation of {@link Model}. */
    public static Model copyOf(Model model, ModelOptions options) {
        return ModelCopy.of(model, options);
    }

    /**
     * A copy that numbers its states and actions as {@code reference} does, matching them by label. Two files can list the same
     * labels in different orders.
     *
     * @throws IllegalArgumentException if the model has a label that the reference lacks
     */
    public static Model alignedCopyOf(Model model, Model reference) {
        return ModelCopy.aligned(model, reference);
    }

    /** Names the states. Call it first, and errors use the names. */
    public ModelBuilder stateLabels(Labels labels) {
        assembly.stateLabels(requireSize(labels, states, "states"));
        return this;
    }

    /** Names the actions. Call it first, and errors use the names. */
    public ModelBuilder actionLabels(Labels labels) {
        assembly.actionLabels(requireSize(labels, actions, "actions"));
        return this;
    }

    private static Labels requireSize(Labels labels, int size, String what) {
        if (labels.size() != size) {
            throw new IllegalArgumentException("There are " + labels.size() + " labels for " + size + " " + what);
        }
        return labels;
    }

    /** Sets where episodes start. The default is state 0. */
    public ModelBuilder start(StartDistribution start) {
        start.requireWithin(states);
        assembly.start(start);
        return this;
    }

    /** Names sets of states. */
    public ModelBuilder stateSets(StateSets sets) {
        sets.requireWithin(states);
        assembly.stateSets(sets);
        return this;
    }

    /** Says whether the rewards are costs. They are kept as given, and a criterion must then be minimised. */
    public ModelBuilder holdsCosts(boolean costs) {
        assembly.holdsCosts(costs);
        return this;
    }

    /** Makes the model differ by step, and applies the calls that follow to this step, counted from 0. */
    public ModelBuilder step(int step) {
        if (step < 0 || step >= Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException("Step " + step + " is out of range");
        }
        assembly.differByStep();
        this.step = step;
        steps = Math.max(steps, step + 1);
        return this;
    }

    /** Adds a transition with no reward of its own. */
    public ModelBuilder transition(int state, int action, int next, double probability) {
        return transition(state, action, next, probability, 0);
    }

    /** Adds a transition with the reward r(s,a,s′). */
    public ModelBuilder transition(int state, int action, int next, double probability, double reward) {
        return add(state, action, next, probability, reward, EntryKind.TRANSITION);
    }

    /** Adds a transition that ends the episode: it pays its reward and nothing more, whatever {@code next} offers. */
    public ModelBuilder ending(int state, int action, int next, double probability, double reward) {
        return add(state, action, next, probability, reward, EntryKind.ENDING);
    }

    /** Adds the reward r(s,a) to every transition of an action. */
    public ModelBuilder actionReward(int state, int action, double reward) {
        return add(state, action, 0, 0, reward, EntryKind.ACTION_REWARD);
    }

    /** Adds the reward r(s) to every transition out of a state. */
    public ModelBuilder stateReward(int state, double reward) {
        return add(state, 0, 0, 0, reward, EntryKind.STATE_REWARD);
    }

    private ModelBuilder add(int state, int action, int next, double probability, double reward, EntryKind kind) {
        if (state < 0 || state >= states || action < 0 || action >= actions) {
            throw new IllegalArgumentException("State " + state + ", action " + action + " is outside the model's "
                    + states + " states and " + actions + " actions");
        }
        if (next < 0 || next >= states) {
            throw assembly.invalid(step, state, action, "the next state " + next + " is not from 0 to " + (states - 1));
        }
        if (!(probability >= 0 && probability < Double.POSITIVE_INFINITY)) {
            throw assembly.invalid(step, state, action, "a probability is " + probability);
        }
        if (!Double.isFinite(reward)) {
            throw assembly.invalid(step, state, kind == EntryKind.STATE_REWARD ? -1 : action, "a reward is " + reward);
        }
        if (unsorted == null) {
            assembly.add(step, state, action, next, probability, reward, kind);
        } else {
            assembly.requireUsable();
            unsorted.add(step, state, action, next, probability, reward, kindNumber(kind), 0);
        }
        return this;
    }

    @SuppressWarnings("EnumOrdinal") // Never leaves this process.
    private static int kindNumber(EntryKind kind) {
        return kind.ordinal();
    }

    /** Validates what is left and returns the model. */
    public Model build() {
        assembly.requireUsable();
        if (unsorted != null) {
            try (TransitionBuffer buffer = unsorted) {
                replay(buffer);
            }
        }
        return assembly.finish(steps);
    }

    private void replay(TransitionBuffer buffer) {
        Memory.requireHeap("A model of " + steps + " steps", 256.0 * steps);
        IntUnaryOperator order = buffer.sorted(steps, IntUnaryOperator.identity(), states, IntUnaryOperator.identity());
        for (int position = 0; position < buffer.size(); position++) {
            int i = order.applyAsInt(position);
            assembly.add(
                    buffer.step(i),
                    buffer.state(i),
                    buffer.action(i),
                    buffer.next(i),
                    buffer.probability(i),
                    buffer.reward(i),
                    KINDS[buffer.kind(i)]);
        }
    }
}
