package org.bellvec.offline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.Interrupted;
import org.bellvec.tabular.SparsePolicy;
import org.bellvec.tabular.ValueRange;

/** A log with what is asked of it, and the ways to judge a policy from its counts. */
record Question(TransitionLog log, Criterion criterion, FitOptions options, ValueRange range) {
    /** Far above the rounding of the sweeps, as a share of the largest value for each step of their length. */
    private static final double ROUNDING = 1e-12;

    static Question of(TransitionLog log, Criterion criterion, FitOptions options) {
        return new Question(
                log,
                criterion,
                options,
                ValueRange.of(criterion, log.rewardRange(), options.rewardRange(), log.holdsCosts(), log.mayEnd()));
    }

    /** The estimated model, with any unlogged pairs that the policy needs. */
    Model modelFor(Policy policy) {
        int steps = policy.steps().isPresent() && policy.steps().getAsInt() < range.horizon()
                ? policy.steps().getAsInt()
                : Math.max(1, range.horizon());
        int actions = log.actionLabels().size();
        return log.model(state -> IntStream.range(0, steps)
                .flatMap(step -> SparsePolicy.support(policy, step, state, actions))
                .distinct());
    }

    Solution evaluate(Model model, Policy policy) {
        Solution solution = Planner.evaluate(model, criterion, policy, options.solving());
        Interrupted.check();
        return solution;
    }

    /** With probability 1 − δ, no policy's value in any state is worse than this gives, as the side's sign has it. */
    double[] bounds(Policy policy, ValueRange side, double delta) {
        PessimisticBackup backup =
                PessimisticBackup.simultaneous(log.counts, log.actionLabels().size(), side, delta);
        double[] values = new PessimisticSweeps(log.counts, side, backup).evaluate(policy);
        double rounding = ROUNDING * side.length(0) * Math.max(Math.abs(side.floor(0)), Math.abs(side.cap(0)));
        return Arrays.stream(values)
                .map(value -> side.sign() * Math.max(side.floor(0), value - rounding) + 0.0)
                .toArray();
    }

    double atStart(double[] values) {
        return log.start().mean(state -> values[state]);
    }

    List<String> assumptions() {
        List<String> all = new ArrayList<>(List.of(
                "a step's reward and next state depend on its state and action alone, in the same way at every step",
                "no row was kept or dropped for its outcome",
                "the world has no states or actions but those that the log names",
                "the start is exactly the one given, or else the mix of starts that the log shows",
                range.rewardAssumption()));
        if (!range.mayEnd()) {
            all.add("episodes never end, as none did in the log");
        }
        return List.copyOf(all);
    }
}
