package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bellvec.model.IntervalVisitor;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;
import org.bellvec.runtime.Patience;

/**
 * One row at a time, with what each outcome pays in each view of a model. Repeats of a next state are apart if any view has them
 * apart. A plain probability is both ends of its interval.
 */
public final class JointRow {
    private final List<Listing> listings;
    private Listing longest;

    /** Without views, it lists the model's own outcomes. */
    public JointRow(Model model, List<Model> views) {
        listings = (views.isEmpty() ? Stream.of(model) : views.stream())
                .map(Listing::new)
                .toList();
        longest = listings.getFirst();
    }

    public void load(int step, int state, int action) {
        longest = listings.getFirst();
        for (Listing listing : listings) {
            listing.load(step, state, action);
            longest = listing.nexts.size() > size() ? listing : longest;
        }
        for (Listing listing : listings) {
            if (!listing.nexts.equals(longest.nexts)) {
                listing.spreadOver(longest.nexts);
            }
        }
    }

    public int size() {
        return longest.nexts.size();
    }

    public int next(int outcome) {
        return done(outcome) ? ~longest.nexts.getInt(outcome) : longest.nexts.getInt(outcome);
    }

    public boolean done(int outcome) {
        return longest.nexts.getInt(outcome) < 0;
    }

    public double lower(int outcome) {
        return longest.lowers.getDouble(outcome);
    }

    public double upper(int outcome) {
        return longest.uppers.getDouble(outcome);
    }

    public double reward(int view, int outcome) {
        return listings.get(view).rewards.getDouble(outcome);
    }

    private static final class Listing implements IntervalVisitor {
        private final Model view;
        private final Optional<Intervals> intervals;

        /** The complement, where the episode ends. */
        final IntArrayList nexts = new IntArrayList();

        final DoubleArrayList lowers = new DoubleArrayList();
        final DoubleArrayList uppers = new DoubleArrayList();
        final DoubleArrayList rewards = new DoubleArrayList();

        Listing(Model view) {
            this.view = view;
            intervals = view.unwrap(Intervals.class);
        }

        private final Patience patience = new Patience();

        void load(int step, int state, int action) {
            patience.spend(nexts.size());
            nexts.clear();
            lowers.clear();
            uppers.clear();
            rewards.clear();
            if (intervals.isPresent()) {
                intervals.get().forEachInterval(step, state, action, this);
            } else {
                view.forEachTransition(
                        step,
                        state,
                        action,
                        (next, probability, reward, done) -> visit(next, probability, probability, reward, done));
            }
        }

        @Override
        public void visit(int next, double lower, double upper, double reward, boolean done) {
            nexts.add(done ? ~next : next);
            lowers.add(lower);
            uppers.add(upper);
            rewards.add(reward);
        }

        /** A view that merges repeats pays by the next state alone. */
        void spreadOver(IntArrayList others) {
            Int2DoubleOpenHashMap byNext = new Int2DoubleOpenHashMap(nexts.toIntArray(), rewards.toDoubleArray());
            rewards.clear();
            others.intStream().mapToDouble(byNext::get).forEach(rewards::add);
        }
    }
}
