package org.bellvec.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bellvec.cli.plan.PairArrays;
import org.bellvec.io.npz.NativeArrays;
import org.bellvec.learning.Curve;
import org.bellvec.model.Environment;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;

/** The results that are too large for a report: arrays of numbers, and {@link Labels}. An array gains a first axis if it differs by step. */
public final class ResultArrays {
    public final Map<String, Object> named = new LinkedHashMap<>();

    /** Those of each problem, where several were solved at once. */
    final List<ResultArrays> parts = new ArrayList<>();

    /** The model stays open, so their arrays are made as they are fetched. */
    public void addSolutions(Model model, List<Solution> solutions, SolveOptions options) {
        for (Solution solution : solutions) {
            ResultArrays own = solutions.size() == 1 ? this : addPart();
            own.addLabels(model);
            own.named.putAll(suppliers(model, solution));
            own.named.put("pairs", new PairArrays(model, solution, options));
        }
    }

    /** Makes it now, if it is made on demand. */
    public @Nullable Object get(String name) {
        Object array = named.get(name);
        return array instanceof Supplier<?> supplier ? supplier.get() : array;
    }

    /** For the work of {@link PairArrays}, which can be long. */
    public Job making(String name, boolean isBrief) {
        PairArrays pairs = pairs();
        return new Job(
                () -> switch (name) {
                    case "q" -> pairs.q();
                    case "occupancy" -> pairs.occupancy();
                    case "longRun" -> pairs.longRun();
                    default -> pairs.matrix();
                },
                isBrief);
    }

    /** The same for its derivatives, from and to the doubles at these addresses. The outcome is only a sign of success. */
    public Job differentiating(long directionsAt, long directionBytes, long outAt, long outBytes, boolean isBrief) {
        double[] directions = NativeArrays.doubles(NativeArrays.at(directionsAt, directionBytes));
        return new Job(
                () -> {
                    pairs().differentiate(directions, NativeArrays.at(outAt, outBytes));
                    return true;
                },
                isBrief);
    }

    public Solution solution() {
        return pairs().solution();
    }

    private PairArrays pairs() {
        return (PairArrays) Objects.requireNonNull(named.get("pairs"));
    }

    public ResultArrays part(int index) {
        return parts.get(index);
    }

    /** Starts those of one more problem. */
    public ResultArrays addPart() {
        parts.add(new ResultArrays());
        return parts.getLast();
    }

    public void addSolution(Model model, Solution solution) {
        addLabels(model);
        suppliers(model, solution).forEach((name, array) -> named.put(name, array.get()));
    }

    private static Map<String, Supplier<Object>> suppliers(Model model, Solution solution) {
        int steps = solution.steps() > 1 || solution.criterion().horizon().orElse(0) == 1 ? solution.steps() : 0;
        Map<String, Supplier<Object>> arrays = new LinkedHashMap<>();
        arrays.put("values", () -> steps == 0 ? solution.values() : byStep(steps, double[][]::new, solution::values));
        if (solution.criterion().isAverage()) {
            arrays.put(
                    "biases",
                    () -> IntStream.range(0, model.states())
                            .mapToDouble(solution::bias)
                            .toArray());
        }
        arrays.put("policy", () -> table(model, solution.policy(), steps));
        return arrays;
    }

    public void addLabels(Model model) {
        named.put("state", model.stateLabels());
        named.put("action", model.actionLabels());
    }

    /** With no steps, the policy is stationary. */
    public void addPolicy(Environment world, Policy policy, int steps) {
        named.put("policy", table(world, policy, steps));
    }

    /** For one that may be costly to list. */
    public void addPolicyOnDemand(Environment world, Policy policy, int steps) {
        named.put("laterPolicy", (Supplier<Object>) () -> table(world, policy, steps));
    }

    private static Object table(Environment world, Policy policy, int steps) {
        if (policy.isDeterministic()) {
            return steps == 0
                    ? actions(world, policy, 0)
                    : byStep(steps, int[][]::new, step -> actions(world, policy, step));
        }
        return steps == 0
                ? probabilities(world, policy, 0)
                : byStep(steps, double[][][]::new, step -> probabilities(world, policy, step));
    }

    private static <T> T[] byStep(int steps, IntFunction<T[]> array, IntFunction<T> atStep) {
        return IntStream.range(0, steps).mapToObj(atStep).toArray(array);
    }

    private static int[] actions(Environment world, Policy policy, int step) {
        int[] actions = new int[world.states()];
        Arrays.setAll(actions, state -> policy.action(step, state));
        return actions;
    }

    private static double[][] probabilities(Environment world, Policy policy, int step) {
        double[][] table = new double[world.states()][world.actions()];
        for (int state = 0; state < table.length; state++) {
            for (int index = 0; index < world.actionCount(step, state); index++) {
                int action = world.action(step, state, index);
                table[state][action] = policy.probability(step, state, action);
            }
        }
        return table;
    }

    public void addCurve(Curve curve) {
        Map<String, Object> columns = new LinkedHashMap<>();
        columns.put(curve.axis(), curve.counts());
        curve.names().forEach(name -> columns.put(name, curve.series(name)));
        named.put("curve", columns);
    }
}
