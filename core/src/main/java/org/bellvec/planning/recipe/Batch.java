package org.bellvec.planning.recipe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.Model;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Method;
import org.bellvec.planning.Status;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Patience;
import org.bellvec.simd.Block;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.discounted.BatchedSweeps;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.operator.BatchedBellman;
import org.bellvec.solver.operator.Lane;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/**
 * Several problems on one model's transitions. Discounted ones on a model with scattered successors share their sweeps, eight at a
 * time. The rest, and any that sweeps leave unproven, are solved one by one.
 */
public final class Batch {
    /** With fewer, separate solves are as fast. */
    private static final int FEWEST_LANES = 4;

    /** The model is the shared one, or a view of it that pays the table. */
    public record Member(
            Model model, Query criterion, @Nullable OtherRewards table) {
        public Member(Model shared, Query criterion) {
            this(shared, criterion, null);
        }

        public static Member paying(OtherRewards table, Model shared, Query criterion) {
            return new Member(shared.withRewards(table), criterion, table);
        }
    }

    private Batch() {}

    public static List<Answer> solve(Model shared, List<Member> members, Settings options) {
        if (options.checkpoints() != null) {
            throw new IllegalArgumentException("A checkpoint holds one problem, so several cannot be solved with one");
        }
        for (Member member : members) {
            Requirements.requireFits(member.model(), member.criterion());
        }
        List<Answer> solutions = new ArrayList<>();
        Patience patience = new Patience();
        // Each problem then starts its own count of work.
        Resources call = options.started().resources();
        for (int from = 0; from < members.size(); from += Block.SLICE) {
            List<Member> group = members.subList(from, Math.min(members.size(), from + Block.SLICE));
            try {
                if (call.interrupted()
                        || !maySweepTogether(shared, group, options)
                        || !sweepTogether(shared, group, options, solutions)) {
                    for (Member member : group) {
                        if (call.interrupted()) {
                            patience.spend(shared.summary().transitions());
                        }
                        solutions.add(Recipes.solve(member.model(), member.criterion(), options));
                    }
                }
            } catch (Interrupted _) {
                members.subList(solutions.size(), members.size())
                        .forEach(member -> solutions.add(
                                Unsolved.of(member.model(), member.criterion(), options.started(), null)));
                break;
            }
        }
        return List.copyOf(solutions);
    }

    private static boolean maySweepTogether(Model shared, List<Member> group, Settings options) {
        return group.size() >= FEWEST_LANES
                && shared.unwrap(OperatorSource.class).isPresent()
                && options.method() == Method.AUTO
                && options.initialValues() == null
                && options.initialPolicy() == null
                && options.maxIterations(0) == 0
                && group.stream()
                        .map(Member::criterion)
                        .allMatch(criterion -> criterion.isDiscountedOrFinite()
                                && criterion.horizon().isEmpty());
    }

    private static boolean sweepTogether(Model shared, List<Member> group, Settings options, List<Answer> solutions) {
        try (Problem first =
                new Problem(group.getFirst().model(), shared, group.getFirst().criterion(), options)) {
            List<Lane> lanes = group.stream()
                    .map(member -> lane(member, first.bellman.operator(0).facts()))
                    .toList();
            if (!BatchedBellman.mayPay(first.bellman) || lanes.stream().anyMatch(Batch::mayOverflow)) {
                return false;
            }
            try (BatchedBellman bellman = new BatchedBellman(first.bellman, lanes)) {
                BatchedSweeps method = new BatchedSweeps(bellman, lanes, first.tolerance);
                first.driver.run(method, _ -> 1);
                for (int lane = 0; lane < lanes.size(); lane++) {
                    Member member = group.get(lane);
                    try (Problem problem = new Problem(member.model(), shared, member.criterion(), options)) {
                        problem.driver
                                .resources()
                                .meter()
                                .add(first.driver.resources().meter());
                        solutions.add(finish(problem, bellman, lane, method.bound(lane), first.driver.iterations()));
                    }
                }
            }
            return true;
        }
    }

    private static Lane lane(Member member, RowFacts rows) {
        Query criterion = member.criterion();
        OtherRewards other = member.table();
        return other != null
                ? new Lane(criterion.discount(), criterion.sign(), other.rewards, other.facts(rows))
                : new Lane(criterion.discount(), criterion.sign(), new double[0], rows);
    }

    /** A solve of its own then says so. */
    private static boolean mayOverflow(Lane lane) {
        return lane.facts().largestReward() / (1 - lane.discount()) > Rounding.LARGEST_VALUE;
    }

    private static Answer finish(Problem problem, BatchedBellman bellman, int lane, SpanBound bound, long iterations) {
        double[] values = problem.bellman.newValues();
        int[] slots = problem.bellman.newSlots();
        bellman.copy(lane, values, slots);
        double error = bound.errorBound();
        boolean proven = problem.tolerance.allows(error, bound.magnitude());
        if (!proven && !problem.driver.resources().interrupted()) {
            double[] start = new double[problem.states()];
            Arrays.setAll(start, state -> problem.criterion.sign() * values[state]);
            return Recipes.solve(problem.model, problem.criterion, problem.options.startingFrom(start));
        }
        Witness witness = problem.witness(error, () -> Witness.of(values.clone()));
        problem.bellman.shift(values, bound.shift());
        Answer found = new Answer(
                problem,
                new double[][] {values},
                problem.policyOf(slots),
                new Guarantee(
                        Method.AUTO,
                        proven ? Status.CONVERGED : Status.INTERRUPTED,
                        iterations,
                        error,
                        2 * error,
                        witness));
        return Checking.of(problem.model, problem.criterion, null, found, problem.options);
    }
}
