package org.bellvec.structured.expectation;

import static org.bellvec.structured.definition.Space.union;
import static org.bellvec.structured.definition.Space.without;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.bellvec.structured.batch.Index;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.tensor.Pass;
import org.bellvec.structured.tensor.Pipeline;

/**
 * Turns values over the next state into their expectation over the post-decision state, which is whatever the next state depends
 * on before the shocks. The values are an array with an axis for each part. Each {@link Factor} in turn replaces the axes of its
 * outputs by those of its inputs, so independent shocks are never multiplied out.
 */
public final class Expectation {
    private static final String RESULT = "The post-decision state";

    public final List<Factor> factors = new ArrayList<>();

    /** False where so few combinations are states that all rows take less room than one array over them. It has no passes then. */
    public final boolean hasPasses;

    public final List<Pass> passes;

    /** The axes of the result. The parts of the next state that no shock moves are still among them. */
    public final Space result;

    public final Index index;

    /** The same axes, in the order that the fingerprints of stored checkpoints assume. */
    public final Space asStated;

    private final Pairs pairs;
    private final Definition definition;
    private final List<Axis> step;

    public Expectation(Pairs pairs, Tasks tasks, double tolerance) {
        this.pairs = pairs;
        definition = pairs.definition;
        step = definition.ofKind(Axis.Kind.STEP);
        asStated = findFactors(tasks, tolerance);
        double transitions = (double) pairs.states.size() * pairs.actions.size() * longestRow();
        hasPasses = pairs.states.isWhole() || transitions > pairs.states.box.size();
        Pipeline pipeline = new Pipeline(new Space(definition.nextParts()), Map.of());
        if (hasPasses) {
            pipeline.append(inOrderOfPasses());
        }
        passes = pipeline.passes();
        result = hasPasses ? new Space(pipeline.axes()) : asStated;
        index = new Index(pairs, result, definition.copies);
    }

    private Space findFactors(Tasks tasks, double tolerance) {
        List<Axis> axes = definition.nextParts();
        List<List<Axis>> groups = linkedByShocks();
        while (!groups.isEmpty()) {
            List<Axis> before = axes;
            List<Axis> outputs = Collections.min(groups, Comparator.comparingDouble(group -> growth(group, before)));
            groups.remove(outputs);
            List<Axis> read = definition.inputsOf(rulesOf(outputs));
            List<Axis> inputs = without(read, step);
            List<Axis> added = without(inputs, before);
            List<Axis> shared = without(before, without(before, inputs));
            axes = union(without(without(before, inputs), outputs), added, shared);
            if (pairs.states.isWhole()) {
                Sharing.requireRoom(pairs, RESULT, axes, List.of());
            }
            Space rows = new Space(union(added, shared, without(read, inputs)));
            factors.add(new Factor(pairs, tasks, rows, new Space(outputs), tolerance));
        }
        return new Space(axes);
    }

    /** What an array with these axes grows by, when the parts are replaced by what they depend on. */
    private double growth(List<Axis> outputs, List<Axis> axes) {
        return Space.count(without(definition.inputsOf(rulesOf(outputs)), union(axes, step))) / Space.count(outputs);
    }

        /** Among factors that grow the array alike, those of its slowest axes come first, since they need no transposition. */
    private List<Factor> inOrderOfPasses() {
        List<Factor> ordered = new ArrayList<>();
        List<Factor> left = new ArrayList<>(factors);
        List<Axis> parts = definition.nextParts();
        for (List<Axis> axes = parts; !left.isEmpty(); ) {
            List<Axis> before = axes;
            Factor factor = Collections.min(
                    left,
                    Comparator.<Factor>comparingDouble(each -> Space.count(without(each.rows(), before)) / each.outputs.size())
                            .thenComparingInt(each -> -parts.indexOf(each.outputs.axes().getFirst())));
            left.remove(factor);
            ordered.add(factor);
            axes = union(without(axes, factor.outputs.axes()), factor.rows());
            if (!pairs.states.isWhole()) {
                Sharing.requireRoom(pairs, RESULT, axes, List.of());
            }
        }
        return ordered;
    }



    /** The next state's parts that shocks move, in groups that share none. */
    private List<List<Axis>> linkedByShocks() {
        List<List<Axis>> groups = new ArrayList<>();
        for (Axis part : definition.nextParts()) {
            List<Axis> shocks = definition.ruleOf(part).shocks();
            if (!shocks.isEmpty()) {
                List<List<Axis>> linked = groups.stream()
                        .filter(group -> !Collections.disjoint(shocks, Outcomes.shocksOf(rulesOf(group))))
                        .toList();
                groups.removeAll(linked);
                groups.add(definition.nextParts().stream()
                        .filter(other -> other.equals(part) || linked.stream().anyMatch(group -> group.contains(other)))
                        .toList());
            }
        }
        return groups;
    }

    private List<Rule> rulesOf(List<Axis> parts) {
        return parts.stream().map(definition::ruleOf).toList();
    }

    /** Bounds the next states of a post-decision state. */
    public double longestRow() {
        return factors.stream().mapToDouble(factor -> factor.longestRow).reduce(1, (a, b) -> a * b);
    }

    public long work() {
        return passes.stream().mapToLong(Pass::work).sum();
    }
}
