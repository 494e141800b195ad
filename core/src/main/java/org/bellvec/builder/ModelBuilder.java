package org.bellvec.builder;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.packed.EntryKind;
import org.bellvec.packed.Extent;
import org.bellvec.packed.Stage;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.Patience;
import org.bellvec.runtime.TransitionBuffer;
import org.bellvec.storage.Assembly;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowFaults;
import org.bellvec.storage.RowSource;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Model} from its transitions, in memory that follows their number.
 *
 * <p>An action is available in a state once it has a transition there, and its probabilities must then sum to 1. A state
 * without transitions is terminal. Repeated transitions add their probabilities. Rewards given for a transition, for its
 * action and for its state add up.
 *
 * <p>A bad row throws {@link InvalidModelException}, and a model that outgrows its limit {@link MemoryLimitException}.
 * On an interrupted thread a large one throws {@link java.util.concurrent.CancellationException}.
 * A builder makes one model and is not thread-safe.
 */
public final class ModelBuilder {
    private static final EntryKind[] KINDS = EntryKind.values();

    private final Assembly assembly;
    private final int states;
    private final @Nullable TransitionBuffer unsorted;
    private final List<Stage> stages = new ArrayList<>();
    private final RowFaults givenFaults = (state, action, fault) -> invalid(this.step, state, action, fault);
    private final Patience patience = new Patience();
    private Assembly.Feed feed;
    private boolean stationary = true;
    private int step;
    private int steps = 1;

    private ModelBuilder(int states, int actions, ModelOptions options, boolean inOrder) {
        this.states = states;
        MemoryBudget budget = new MemoryBudget(options.memoryLimit());
        assembly = new Assembly(Frame.numbered(states, actions), options, budget);
        unsorted = inOrder ? null : new TransitionBuffer(budget);
        feed = newFeed();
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
        Model copy = PackedModel.copyOf(model, options);
        return model.rewardNoise().isNone() ? copy : copy.withRewardNoise(model.rewardNoise());
    }

    /**
     * A copy that numbers its states and actions as {@code reference} does, matching them by label. Two files can list the same
     * labels in different orders.
     *
     * @throws IllegalArgumentException if the model has a label that the reference lacks
     */
    public static Model alignedCopyOf(Model model, Model reference) {
        return alignedCopyOf(model, reference, ModelOptions.defaults());
    }

    /** As {@link #alignedCopyOf(Model, Model)}, with options. */
    public static Model alignedCopyOf(Model model, Model reference, ModelOptions options) {
        int[] states = places(model.stateLabels(), reference.stateLabels(), "state");
        int[] actions = places(model.actionLabels(), reference.actionLabels(), "action");
        return PackedModel.of(
                Frame.of(reference).withCosts(model.holdsCosts()).withUniformRate(model.uniformRate()),
                model.steps(),
                RowSource.renumbered(model, reference.states(), states, action -> actions[action]),
                options);
    }

    private static int[] places(Labels labels, Labels reference, String kind) {
        return IntStream.range(0, labels.size())
                .map(i -> reference
                        .indexOf(labels.name(i))
                        .orElseThrow(() -> new IllegalArgumentException(
                                "The " + kind + " '" + labels.name(i) + "' is not in the other model")))
                .toArray();
    }

    /** Names the states. Call it first, and errors use the names. */
    public ModelBuilder stateLabels(Labels labels) {
        assembly.reframe(frame -> frame.withStates(labels));
        return this;
    }

    /** Names the actions. Call it first, and errors use the names. */
    public ModelBuilder actionLabels(Labels labels) {
        assembly.reframe(frame -> frame.withActions(labels));
        return this;
    }

    /** Sets where episodes start. The default is state 0. */
    public ModelBuilder start(StartDistribution start) {
        assembly.reframe(frame -> frame.withStart(start));
        return this;
    }

    /** Names sets of states. */
    public ModelBuilder stateSets(StateSets sets) {
        assembly.reframe(frame -> frame.withSets(sets));
        return this;
    }

    /** Says whether the rewards are costs. They are kept as given, and a criterion must then be minimised. */
    public ModelBuilder holdsCosts(boolean costs) {
        assembly.reframe(frame -> frame.withCosts(costs));
        return this;
    }

    ModelBuilder frame(Frame whole) {
        assembly.reframe(_ -> whole);
        return this;
    }

    /** Makes the model differ by step, and applies the calls that follow to this step, counted from 0. */
    public ModelBuilder step(int step) {
        if (step < 0 || step >= Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException("Step " + step + " is out of range");
        }
        stationary = false;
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
        assembly.requireUsable();
        assembly.frame().requirePair(state, action);
        givenFaults.check(state, kind == EntryKind.STATE_REWARD ? -1 : action, next, states, probability, reward);
        if (unsorted == null) {
            if (step < stages.size()) {
                throw givenFaults.outOfOrder(state);
            }
            feedOf(step).add(state, action, next, probability, reward, kind);
        } else {
            patience.spend(1);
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
        feedOf(steps);
        return assembly.orAbandon(() -> new PackedModel(assembly.frame(), stages, stationary, assembly.memory()));
    }

    /** Completes all earlier steps. */
    private Assembly.Feed feedOf(int wanted) {
        while (stages.size() < wanted) {
            Stage stage = feed.finish();
            if (stage.stageFacts().pairs() == 0 && !stationary) {
                throw assembly.abandon(new IllegalArgumentException(
                        "Step " + (stages.size() + 1) + " (counted from 1) has no transitions"));
            }
            stages.add(stage);
            feed = newFeed();
        }
        return feed;
    }

    private Assembly.Feed newFeed() {
        return assembly.feed(
                Extent.whole(states), (state, action, fault) -> invalid(stages.size(), state, action, fault));
    }

    private InvalidModelException invalid(int at, int state, int action, String fault) {
        return assembly.frame().invalid(stationary ? -1 : at, state, action, fault);
    }

    private void replay(TransitionBuffer buffer) {
        Memory.requireHeap("A model of " + steps + " steps", 256.0 * steps);
        IntUnaryOperator order = buffer.sorted(steps, IntUnaryOperator.identity(), states, IntUnaryOperator.identity());
        for (int position = 0; position < buffer.size(); position++) {
            int i = order.applyAsInt(position);
            feedOf(buffer.step(i))
                    .add(
                            buffer.state(i),
                            buffer.action(i),
                            buffer.next(i),
                            buffer.probability(i),
                            buffer.reward(i),
                            KINDS[buffer.kind(i)]);
        }
    }
}
