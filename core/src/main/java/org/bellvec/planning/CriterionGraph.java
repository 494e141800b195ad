package org.bellvec.planning;

import static org.bellvec.backup.RowFacts.ROUNDOFF;

import org.bellvec.graph.Graph;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Policy;
import org.bellvec.model.TransitionVisitor;
import org.jspecify.annotations.Nullable;

/**
 * A model as the graph that an undiscounted criterion maximises over: with its own actions, or as the chain that a policy
 * makes of it. Entering a target ends the episode.
 *
 * <p>Where the target must be reached, any other ending leads to an extra state that loops for ever, so that missing the
 * target and never ending are one case.
 */
final class CriterionGraph implements TransitionVisitor {
    private final Model model;
    private final Criterion criterion;
    private final boolean mustReach;
    private final Graph.Builder builder;
    private double weight;
    private double sum;
    private double size;
    private double lowest;
    private double highest;
    private int terms;

    private CriterionGraph(Model model, Criterion criterion, ModelSummary summary) {
        this.model = model;
        this.criterion = criterion;
        mustReach = criterion.kind() == Criterion.Kind.UNTIL;
        builder = new Graph.Builder(summary.pairs() + 2, summary.transitions() + 2, 0);
    }

    static Graph of(Problem problem, @Nullable Policy policy) {
        CriterionGraph graph = new CriterionGraph(problem.model, problem.criterion, problem.summary());
        for (int state = 0; state < problem.states(); state++) {
            if (!problem.criterion.isTarget(state)) {
                graph.addPairs(state, policy);
            }
            graph.builder.endState();
        }
        if (graph.mustReach) {
            graph.addMiss();
            graph.builder.endState();
        }
        return graph.builder.build();
    }

    private void addPairs(int state, @Nullable Policy policy) {
        int count = model.actionCount(0, state);
        if (count == 0 && mustReach) {
            addMiss();
        } else if (count > 0 && policy != null) {
            Choices.forEach(model, policy, 0, state, (_, action, chance) -> addRow(state, action, chance));
            endPair();
        }
        for (int slot = 0; policy == null && slot < count; slot++) {
            addRow(state, model.action(0, state, slot), 1);
            endPair();
        }
    }

    private void addMiss() {
        builder.edge(model.states(), 1);
        builder.endPair(0, 0);
    }

    private void addRow(int state, int action, double chance) {
        weight = chance;
        model.forEachTransition(0, state, action, this);
    }

    @Override
    public void visit(int next, double probability, double reward, boolean done) {
        if (probability > 0) {
            boolean arrives = criterion.isTarget(next);
            double paid = criterion.sign() * (criterion.kind() != Criterion.Kind.REACH ? reward : arrives ? 1 : 0);
            builder.edge(
                    arrives || (done && !mustReach) ? Graph.END : done ? model.states() : next, weight * probability);
            sum += weight * probability * paid;
            size += weight * probability * Math.abs(paid);
            lowest = terms == 0 ? paid : Math.min(lowest, paid);
            highest = terms++ == 0 ? paid : Math.max(highest, paid);
        }
    }

    /** Outcomes that cancel to within rounding pay nothing: the sign of that noise must not make a value infinite. */
    private void endPair() {
        if (lowest == highest) {
            builder.endPair(lowest, 0);
        } else {
            builder.endPair(Math.abs(sum) <= (terms + 2) * ROUNDOFF * size ? 0 : sum, size);
        }
        sum = 0;
        size = 0;
        terms = 0;
    }
}
