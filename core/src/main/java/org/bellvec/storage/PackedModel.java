package org.bellvec.storage;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.packed.ActionSets;
import org.bellvec.packed.Extent;
import org.bellvec.packed.RewardSwap;
import org.bellvec.packed.Stage;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;

/** A model in the packed layout, in native memory or in a mapped file. */
public final class PackedModel extends FramedModel {
    private final List<Stage> stages;

    /** A learner asks for it several times in each step. */
    private final Stage first;

    private final boolean stationary;
    private final NativeMemory memory;
    private final ModelSummary summary;

    public PackedModel(Frame frame, List<Stage> stages, boolean stationary, NativeMemory memory) {
        super(frame);
        this.stages = List.copyOf(stages);
        first = stages.getFirst();
        this.stationary = stationary;
        this.memory = memory;
        summary = summarize(stages.stream().map(Stage::stageFacts).toList(), memory.bytes());
    }

    /** Packs a matrix-free model on several threads, which only its function is known to allow. */
    public static PackedModel copyOf(Model model, ModelOptions options) {
        Frame frame = Frame.of(model);
        MatrixFreeModel listed = model.unwrap(MatrixFreeModel.class).orElse(null);
        if (listed == null) {
            return of(frame, model.steps(), RowSource.of(model), options);
        }
        return ofRanges(frame, listed::rows, listed.leastTransitions(), options);
    }

    /** Checks and packs a stationary model on several threads. Each state has at least so many transitions. */
    public static PackedModel ofRanges(
            Frame frame, Supplier<RowSource> perThread, long leastTransitions, ModelOptions options) {
        Assembly assembly = new Assembly(frame, options, new MemoryBudget(options.memoryLimit()));
        return assembly.orAbandon(() -> new PackedModel(
                frame,
                List.of(RangePacker.pack(frame, perThread, leastTransitions, options, assembly.memory())),
                true,
                assembly.memory()));
    }

    /** Checks and packs the rows of each step. */
    public static PackedModel of(Frame frame, OptionalInt steps, RowSource source, ModelOptions options) {
        Assembly assembly = new Assembly(frame, options, new MemoryBudget(options.memoryLimit()));
        return assembly.orAbandon(() -> {
            List<Stage> stages =
                    source.pack(frame, steps, Extent.whole(frame.states().size()), options, assembly.memory());
            return new PackedModel(frame, stages, steps.isEmpty(), assembly.memory());
        });
    }

    /**
     * A stationary packed model with other rewards, which is to be closed before the original and has no fingerprint. Empty where the
     * model would have to be packed again.
     */
    public static Optional<Model> paying(Model model, RewardSwap.Rewards rewards, Supplier<NativeMemory> newMemory) {
        return model.unwrap(PackedModel.class)
                .filter(packed -> packed.stationary && RewardSwap.applies(packed.operator(0)))
                .map(packed -> {
                    NativeMemory memory = newMemory.get();
                    return new PackedModel(
                            Frame.of(model).withCosts(false),
                            List.of(RewardSwap.of(packed.operator(0), rewards, memory)),
                            true,
                            memory);
                });
    }

    public List<Stage> stages() {
        memory.requireOpen();
        return stages;
    }

    private Stage stage(int step) {
        return stationary ? first : stages.get(step);
    }

    @Override
    public ActionSets actionSets(int step) {
        return stage(step).actionSets();
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(stages.size());
    }

    @Override
    public Stage operator(int step) {
        memory.requireOpen();
        return stage(step);
    }

    @Override
    public double reward(int step, int state, int action) {
        return operator(step).reward(state, slot(step, state, action));
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        operator(step).visit(state, slot(step, state, action), visitor::visit);
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        operator(step).aliasTables().sample(state, slot(step, state, action), random.nextLong(), outcome);
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }

    @Override
    public void close() {
        memory.close();
        stages.forEach(stage -> stage.aliasTables().clear());
    }
}
