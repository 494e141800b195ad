package org.bellvec.structured.model;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RandomRewards;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.storage.PackedModel;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.sweep.OrderCheck;
import org.bellvec.structured.sweep.Plan;
import org.bellvec.structured.sweep.StructuredOperator;
import org.jspecify.annotations.Nullable;

/** The model of a problem in discrete time. Each transition pays its pair's expected reward. */
final class StructuredModel extends StatedModel implements RandomRewards {
    private final Plan plan;
    private final Structure structure;
    private final RowLister rows;
    private final List<String> advice;

    /** Its rows, where its expectation has no passes. */
    private @Nullable PackedModel packed;

    StructuredModel(Statement statement, String paid, Plan plan, List<String> advice) {
        super(statement, paid);
        this.plan = plan;
        this.advice = advice;
        structure = plan.structure();
        rows = new RowLister(structure, plan.totals().corners());
    }

    /** Before anyone else sees it. */
    void pack(ModelOptions options) {
        packed = PackedModel.copyOf(this, options);
    }

    @Override
    public Optional<Shortcut> shortcut() {
        return Optional.ofNullable(structure.pairs().definition.declaration)
                .filter(_ -> plan.trusted() == null && structure.pairs().states.isWhole())
                .map(declaration -> new Shortcut(
                        declaration.toString(),
                        new StructuredModel(statement, paid, plan.trusting(declaration), advice),
                        new OrderCheck(structure, declaration)));
    }

    @Override
    public List<String> notes() {
        return Stream.concat(noteOnSplits(plan.totals().splitting()).stream(), advice.stream())
                .toList();
    }

    @Override
    public Operator operator(int step) {
        return packed == null ? new StructuredOperator(plan, this, own(step)) : packed.operator(step);
    }

    @Override
    public double reward(int step, int state, int action) {
        return rows.reward(own(step), state, available(step, state, action));
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        rows.list(own(step), state, available(step, state, action), visitor);
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        rows.sample(own(step), state, available(step, state, action), random, outcome);
    }

    @Override
    public double rewardSpread() {
        return structure.rewards().spread();
    }

    @Override
    public Sampler newSampler() {
        return new ShockSampler(
                structure.pairs(), structure.pairs().definition.rewards.of(paid));
    }

    @Override
    public ModelSummary summary() {
        return plan.totals().summary();
    }

    @Override
    public void close() {
        for (Model model : statement.models().values()) {
            if (model instanceof StructuredModel other && other.packed != null) {
                other.packed.close();
            }
        }
    }
}
