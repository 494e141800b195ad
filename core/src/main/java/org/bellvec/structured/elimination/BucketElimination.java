package org.bellvec.structured.elimination;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.table.Link;
import org.bellvec.structured.table.Table;
import org.bellvec.structured.tensor.Pipeline;

/**
 * Maximises an array plus a {@link Network} over one variable at a time (Bertelè and Brioschi 1972; Dechter 1999). Each pass takes in
 * only the tables that depend on its variable, so n parts of two points each can take n passes in place of 2ⁿ.
 */
public final class BucketElimination {
    private final List<Bucket> buckets = new ArrayList<>();
    private final Pairs pairs;
    private final Network network;
    private final List<Axis> step;
    private final List<Table> terms;
    private final List<Table> masks;
    private List<Axis> axes;

    /** Tables that read computed variables come first, while those are still axes. */
    private BucketElimination(Pairs pairs, List<Axis> start, Network network, List<Axis> step) {
        this.pairs = pairs;
        this.network = network;
        this.step = step;
        axes = start;
        terms = new ArrayList<>(network.terms());
        masks = new ArrayList<>(network.masks());
        Bucket computed = bucket(List.of(), axis -> !axis.isGiven() && axis.slot != Axis.NO_SLOT, _ -> false);
        if (!computed.terms.isEmpty() || !computed.masks.isEmpty()) {
            take(computed);
        }
    }

    /** For an array with these axes. Each pass is for one step, unless the step is empty. */
    public static BucketElimination inOrder(
            Pairs pairs, List<Axis> start, Network network, List<Axis> order, List<Axis> step) {
        BucketElimination plan = new BucketElimination(pairs, start, network, step);
        order.forEach(variable -> plan.take(plan.bucketOf(variable)));
        Bucket rest = plan.bucket(List.of(), _ -> true, _ -> true);
        if (!plan.terms.isEmpty()
                || !plan.masks.isEmpty()
                || !plan.axes.stream().allMatch(Axis::isGiven)) {
            plan.take(rest);
        }
        return plan;
    }

    /** The order in which each pass leaves the smallest array. */
    public static List<Axis> greedyOrder(
            Pairs pairs, List<Axis> start, Network network, List<Axis> variables, List<Axis> step) {
        BucketElimination plan = new BucketElimination(pairs, start, network, step);
        List<Axis> order = new ArrayList<>();
        while (order.size() < variables.size()) {
            Axis best = variables.getFirst();
            double least = Double.POSITIVE_INFINITY;
            for (Axis variable : Space.without(variables, order)) {
                double size = Space.count(plan.bucketOf(variable).after);
                best = size < least ? variable : best;
                least = Math.min(least, size);
            }
            order.add(best);
            plan.take(plan.bucketOf(best));
        }
        return order;
    }

    /** A mean of maxima is no maximum of means, so values are split between points before anything is chosen. */
    private Bucket bucketOf(Axis variable) {
        return bucket(
                List.of(variable),
                variable::equals,
                link -> link.scope().axes().contains(variable)
                        || network.splitting().contains(link.axis()));
    }

    private Bucket bucket(List<Axis> choice, Predicate<Axis> reads, Predicate<Link> follows) {
        Map<Axis, Link> links = new LinkedHashMap<>();
        for (Axis axis : axes) {
            if (!axis.isGiven() && follows.test(network.link(axis))) {
                links.put(axis, network.link(axis));
            }
        }
        Network own = new Network(reading(reads, terms), reading(reads, masks), links, network.splitting());
        return new Bucket(pairs, axes, choice, own, step);
    }

    private static List<Table> reading(Predicate<Axis> test, List<Table> tables) {
        List<Table> found = new ArrayList<>();
        for (Table table : tables) {
            boolean belongs = table.axes().isEmpty();
            for (Axis axis : table.axes()) {
                belongs |= test.test(axis);
            }
            if (belongs) {
                found.add(table);
            }
        }
        return found;
    }

    private void take(Bucket bucket) {
        buckets.add(bucket);
        terms.removeAll(bucket.terms);
        masks.removeAll(bucket.masks);
        axes = bucket.after;
    }

    /** The {@link Cost} of making its passes, over that of so many runs; infinite if they would take too much room. */
    public double work(double runs) {
        return buckets.stream()
                .mapToDouble(bucket ->
                        bucket.fits() ? bucket.preparation() / runs + bucket.work() : Double.POSITIVE_INFINITY)
                .sum();
    }

    /** About what its passes hold. */
    double bytes() {
        return buckets.stream().mapToDouble(Bucket::bytes).sum();
    }

    /** Returns false if the rewards of a pass would take too much room. */
    public boolean appendTo(Pipeline pipeline) {
        return pipeline.append(buckets);
    }
}
