package org.bellvec.structured.events;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.bellvec.backup.Events;
import org.bellvec.structured.batch.Batch;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.EventRules;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;

/** Lists a pair's events as they are stated, with their lump sums, by asking the formulas. One thread's. */
final class EventLister implements Events.Lister {
    private final Pairs pairs;
    private final String paid;
    private final Batch batch;
    private final double[] number = new double[1];
    private final double[] share = new double[1];
    private final int[] lower = new int[1];

    /** The corners of the grid that an event is split among. */
    private final IntArrayList cells = new IntArrayList();

    private final DoubleArrayList rates = new DoubleArrayList();

    EventLister(Pairs pairs, String paid) {
        this.pairs = pairs;
        this.paid = paid;
        batch = new Batch(pairs, 1);
    }

    @Override
    public double list(int state, int action, Events.Visitor visitor) {
        batch.clear();
        batch.add(state, action);
        for (EventRules event : pairs.definition.events) {
            batch.evaluate(event.rate(), number);
            if (number[0] > 0) {
                cells.size(1);
                rates.size(1);
                cells.set(0, pairs.states.cell(state));
                rates.set(0, number[0]);
                event.moves().forEach(this::move);
                double lumpSum = sum(event.lumpSums().of(paid));
                for (int corner = 0; corner < cells.size(); corner++) {
                    visitor.visit(pairs.states.at(cells.getInt(corner)), rates.getDouble(corner), lumpSum);
                }
            }
        }
        return sum(pairs.definition.rewards.of(paid));
    }

    private void move(Axis part, Rule rule) {
        batch.evaluate(rule, number);
        part.domain().locate(number, 1, lower, share);
        Space box = pairs.states.box;
        for (int corner = 0, count = cells.size(); corner < count; corner++) {
            int cell =
                    cells.getInt(corner) + box.stride(part) * (lower[0] - box.coordinate(cells.getInt(corner), part));
            cells.set(corner, cell);
            if (share[0] > 0) {
                cells.add(cell + box.stride(part));
                rates.add(rates.getDouble(corner) * share[0]);
                rates.set(corner, rates.getDouble(corner) * (1 - share[0]));
            }
        }
    }

    private double sum(List<Rule> terms) {
        double sum = 0;
        for (Rule term : terms) {
            batch.evaluate(term, number);
            sum += number[0];
        }
        return sum;
    }
}
