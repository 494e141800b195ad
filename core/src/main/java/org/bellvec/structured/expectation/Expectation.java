package org.bellvec.structured.expectation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.bellvec.simd.TensorKernels;
import org.bellvec.structured.batch.Index;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;

/**
 * Turns values over the next state into their expectation over the post-decision state, which is whatever the next state depends
 * on before the shocks. The values are an array with an axis for each part. Each {@link Factor} in turn replaces the axes of its
 * outputs by those of its inputs, so independent shocks are never multiplied out.
 */
public final class Expectation {
    public final List<Factor> factors = new ArrayList<>();
    public final List<Pass> passes = new ArrayList<>();
    /** The axes of the result. The parts of the next state that no shock moves are still among them. */
    public final Space result;

    public final Index index;

    public Expectation(Pairs pairs, Tasks tasks, double tolerance) {
        Definition definition = pairs.definition;
        List<Axis> axes = definition.nextParts();
        List<List<Axis>> groups = linkedByShocks(definition);
        while (!groups.isEmpty()) {
            List<Axis> before = axes;
            List<Axis> outputs = Collections.min(
                    groups,
                    Comparator.comparingDouble(
                            group -> Space.count(without(inputsOf(definition, group), before)) / Space.count(group)));
            groups.remove(outputs);
            List<Axis> inputs = inputsOf(definition, outputs);
            List<Axis> added = without(inputs, before);
            List<Axis> shared = without(before, without(before, inputs));
            List<Axis> free = without(without(before, inputs), outputs);
            axes = joined(free, added, shared);
            // A solve holds two such arrays at a time.
            Sharing.requireRoom(pairs, "The post-decision state", axes, List.of());
            Factor factor = new Factor(
                    pairs, tasks, new Space(joined(added, shared, List.of())), new Space(outputs), tolerance);
            factors.add(factor);
            if (!joined(free, outputs, shared).equals(before)) {
                passes.add(new Pass.Transposition(
                        new Space(before), new Space(free), new Space(joined(outputs, shared, List.of()))));
            }
            passes.add(new Pass.Product(factor, (int) Space.count(added), (int) Space.count(free)));
        }
        result = new Space(axes);
        index = new Index(pairs, result, definition.copies);
    }

    /** The next state's parts that shocks move, in groups that share none. */
    private static List<List<Axis>> linkedByShocks(Definition definition) {
        List<List<Axis>> groups = new ArrayList<>();
        for (Axis part : definition.nextParts()) {
            List<Axis> shocks = definition.ruleOf(part).shocks();
            if (!shocks.isEmpty()) {
                List<List<Axis>> linked = groups.stream()
                        .filter(group -> !Collections.disjoint(shocks, Outcomes.shocksOf(rulesOf(definition, group))))
                        .toList();
                groups.removeAll(linked);
                groups.add(definition.nextParts().stream()
                        .filter(other -> other.equals(part) || linked.stream().anyMatch(group -> group.contains(other)))
                        .toList());
            }
        }
        return groups;
    }

    private static List<Rule> rulesOf(Definition definition, List<Axis> parts) {
        return parts.stream().map(definition::ruleOf).toList();
    }

    private static List<Axis> inputsOf(Definition definition, List<Axis> parts) {
        return Outcomes.inputsOf(definition, rulesOf(definition, parts));
    }

    private static List<Axis> without(List<Axis> all, List<Axis> dropped) {
        return all.stream().filter(variable -> !dropped.contains(variable)).toList();
    }

    private static List<Axis> joined(List<Axis> first, List<Axis> second, List<Axis> third) {
        return Stream.of(first, second, third).flatMap(List::stream).toList();
    }

    public long work() {
        return passes.stream().mapToLong(Pass::work).sum();
    }

    /** Runs all passes on the calling thread. */
    public double[] of(double[] values, TensorKernels kernels) {
        double[] in = values;
        for (Pass pass : passes) {
            double[] out = new double[pass.size()];
            for (int tile = 0; tile < pass.tiles(); tile++) {
                pass.run(tile, in, out, kernels);
            }
            in = out;
        }
        return in;
    }

    /** One of the two arrays that the passes write in turn. */
    public double[] newBuffer(int parity) {
        int size = 0;
        for (int pass = parity; pass < passes.size(); pass += 2) {
            size = Math.max(size, passes.get(pass).size());
        }
        return new double[size];
    }
}
