package org.bellvec.structured.elimination;

import static org.bellvec.structured.definition.Space.union;
import static org.bellvec.structured.definition.Space.without;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.bellvec.runtime.Cost;
import org.bellvec.simd.MaxPlusMatrix;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.table.Link;
import org.bellvec.structured.table.Table;
import org.bellvec.structured.table.Tables;
import org.bellvec.structured.tensor.Operation;
import org.bellvec.structured.tensor.Pass;
import org.bellvec.structured.tensor.Pipeline;

/**
 * One pass of a {@link BucketElimination}. It replaces computed axes by what they depend on, adds terms, and takes the best allowed
 * point of one variable, or of none.
 */
final class Bucket implements Operation {
    final List<Table> terms;
    final List<Table> masks;

    /** The axes of its result. */
    final List<Axis> after;

    private final Pairs pairs;
    private final List<Axis> active;
    private final List<Axis> choice;
    private final List<Link> links;
    private final Set<Axis> splitting;
    private final List<Axis> step;
    private final List<Axis> read;
    private final List<Axis> rows;

    /** The axes of the matrix's entries: the choice, the rows, and the step if the matrix depends on it. */
    private final List<Axis> entries;

    /** The step is empty where there is none, or where it is a variable like any other. */
    Bucket(Pairs pairs, List<Axis> before, List<Axis> choice, Network own, List<Axis> step) {
        this.pairs = pairs;
        this.choice = choice;
        this.step = step;
        terms = own.terms();
        masks = own.masks();
        links = List.copyOf(own.links().values());
        splitting = own.splitting();
        read = axesOf(terms);
        List<Axis> linked = List.copyOf(own.links().keySet());
        List<Axis> shaping = axesOf(masks);
        for (Link link : links) {
            shaping = union(shaping, link.scope().axes());
        }
        active = without(union(choice, linked, shaping, without(read, before)), step);
        rows = without(active, union(choice, linked));
        entries = union(choice, rows, without(shaping, active));
        after = union(without(before, active), rows);
    }

    private static List<Axis> axesOf(List<Table> tables) {
        List<Axis> axes = List.of();
        for (Table table : tables) {
            axes = union(axes, table.axes());
        }
        return axes;
    }

    @Override
    public List<Axis> active() {
        return active;
    }

    @Override
    public List<Axis> rows() {
        return rows;
    }

    boolean fits() {
        return Tables.fits(pairs, entries, corners(), 4) && Tables.fits(pairs, after, 16);
    }

    /** Of its matrix and its rewards, apart from the columns that those may repeat. */
    double bytes() {
        return 12 * Space.count(entries) * (corners() > 1 ? 1 + corners() : 1) + 8 * Space.count(read);
    }

    /** The {@link Cost} of making its matrix. */
    double preparation() {
        return 8 * Cost.INDEXED * Space.count(entries) * corners();
    }

    /** About that of running it for one step. */
    double work() {
        double price = Pass.price(Space.count(without(after, rows)));
        return Space.count(after) * (2 * price * Space.count(choice) * corners() + Cost.INDEXED);
    }

    private double corners() {
        return Math.scalb(1.0, (int)
                links.stream().filter(link -> splitting.contains(link.axis())).count());
    }

    @Override
    public boolean appendTo(Pipeline pipeline, Pipeline.Layout layout) {
        boolean byColumn = !Collections.disjoint(layout.columns().axes(), read);
        List<Axis> rewardAxes =
                union(byColumn ? layout.columns().axes() : List.of(), choice, without(read, step), read);
        if (!Tables.fits(pairs, rewardAxes, 8)) {
            return false;
        }
        Table rewards = sumOver(new Space(rewardAxes));
        Entries listed = new Entries(new Space(entries), pipeline);
        masks.forEach(listed::keepWhere);
        links.forEach(link -> listed.follow(link, splitting.contains(link.axis())));
        int[] rewardOffsets = listed.space.offsets(
                axis -> step.contains(axis) ? 0 : rewards.space().stride(axis));
        MaxPlusMatrix matrix = listed.toMatrix(
                (int) Space.count(choice),
                choice.isEmpty() ? 0 : pairs.actions.stride(choice.getFirst()),
                rewardOffsets,
                rewards.values(),
                byColumn);
        pipeline.maximize(layout, matrix, new Space(rows), rewards.space(), step.isEmpty() ? null : step.getFirst());
        return true;
    }

    private Table sumOver(Space space) {
        if (terms.size() == 1 && terms.getFirst().axes().equals(space.axes())) {
            return terms.getFirst();
        }
        Table sum = new Table(space, new double[space.size()]);
        terms.forEach(sum::add);
        return sum;
    }
}
