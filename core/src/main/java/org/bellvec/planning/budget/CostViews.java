package org.bellvec.planning.budget;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Model;
import org.bellvec.packed.RewardSwap;
import org.bellvec.planning.recipe.Problem;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.solver.driver.Resources;
import org.bellvec.storage.PackedModel;

/** A packed model for each cost, and last for the objective. They share the objective's transitions where they can. */
final class CostViews implements AutoCloseable {
    final PairCosts costs;

    private final Resources resources;
    private final List<Model> views = new ArrayList<>();
    private final List<Model> copies = new ArrayList<>();

    /** The sign turns the objective into a cost. */
    CostViews(List<Model> given, double sign, Resources resources) {
        this.resources = resources;
        int budgets = given.size() - 1;
        try {
            views.addAll(given.subList(0, budgets));
            views.add(packed(given.getLast()));
            costs = new PairCosts(views, sign, resources);
            for (int index = 0; index < budgets; index++) {
                Model view = views.get(index);
                views.set(
                        index,
                        costs.exactly(index)
                                .flatMap(this::swapped)
                                .map(this::owned)
                                .orElseGet(() -> packed(view)));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    int size() {
        return views.size();
    }

    Model get(int index) {
        return views.get(index);
    }

    Model objective() {
        return views.getLast();
    }

    /** One more, which the caller closes. */
    Model paying(RewardSwap.Rewards rewards) {
        Model model = objective();
        return swapped(rewards)
                .orElseGet(() -> Problem.copyOf(
                        model.withRewards((step, state, action, _) ->
                                rewards.of(costs.row(step, state), model.indexOfAction(step, state, action))),
                        resources));
    }

    private Model packed(Model view) {
        return view.unwrap(OperatorSource.class).isPresent() ? view : owned(Problem.copyOf(view, resources));
    }

    private Model owned(Model copy) {
        copies.add(copy);
        return copy;
    }

    private Optional<Model> swapped(RewardSwap.Rewards rewards) {
        return PackedModel.paying(
                objective(), rewards, () -> new NativeMemory(new MemoryBudget(resources.memoryLimit())));
    }

    @Override
    public void close() {
        copies.forEach(Model::close);
    }
}
