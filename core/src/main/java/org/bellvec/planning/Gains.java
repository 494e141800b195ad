package org.bellvec.planning;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.bellvec.backup.RowFacts;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Nodes;
import org.bellvec.simd.Change;

/**
 * The optimal gain of each end component, by relative value iteration on all at once. For any h, a component's gain lies
 * between the least and the greatest of Th − h in it, and the greedy policy earns at least the least.
 *
 * <p>It iterates h ← ½h + ½(Th − h₀), where h₀ is the component's first entry. The halves let periodic chains settle, and h₀
 * tends to the gain, which makes a policy's equations regular enough for a Krylov solve.
 */
final class Gains {
    /** Sweeps without a better bound to allow once it is near the rounding. */
    private static final int PATIENCE_IN_NOISE = 50;

    private final int[] firstPlace;
    private final double[] lowest;
    private final double[] highest;
    private final double[] bias;
    private final int[] pairs;

    /** Stops once {@code enough} accepts the bounds, or no more can be proven. */
    Gains(Graph graph, EndComponents loops, SolveOptions options, Effort effort, Predicate<Gains> enough) {
        Nodes nodes = new Nodes(graph, loops);
        firstPlace =
                IntStream.rangeClosed(0, loops.count()).map(nodes::firstMember).toArray();
        lowest = new double[loops.count()];
        highest = new double[loops.count()];
        bias = new double[graph.states()];
        pairs = new int[graph.states()];
        Arrays.fill(pairs, Graph.NONE);
        int[] states =
                IntStream.range(0, firstPlace[loops.count()]).map(nodes::member).toArray();
        if (states.length > 0) {
            try (PackedPart part = new PackedPart(graph, states, loops::contains, _ -> 0, options)) {
                iterate(part, effort, enough);
            }
        }
    }

    private void iterate(PackedPart part, Effort effort, Predicate<Gains> enough) {
        Problem problem = part.problem;
        int[] slots = problem.newSlots();
        Backup optimal = Backup.optimal(problem, 0, slots);
        KrylovSchedule krylov = new KrylovSchedule(problem, new Damped(problem, PolicyBackup.of(problem, 0, slots)));
        Iterate iterate = new Iterate(problem.newValues());
        double first = Double.NaN;
        double best = Double.POSITIVE_INFINITY;
        for (int sinceBest = 0; ; ) {
            double noise = part.noise(optimal.apply(iterate.values(), iterate.spare()));
            bound(iterate.values(), iterate.spare(), noise);
            double error = error();
            double target = Math.max(noise, problem.options.tolerance(0)) / 8;
            first = Double.isNaN(first) ? error : first;
            sinceBest = error < 0.99 * best || error > 4 * noise ? 0 : sinceBest + 1;
            best = Math.min(best, error);
            boolean mayGoOn = effort.spend(StrictMath.log(first / best) / StrictMath.log(first / target));
            if (!mayGoOn || enough.test(this) || sinceBest > PATIENCE_IN_NOISE) {
                break;
            }
            damp(iterate.values(), iterate.spare());
            iterate.swap();
            if (problem.options.method() != Method.VALUE_ITERATION) {
                krylov.afterSweep(iterate, error, Math.min(target, error / 1024));
            }
        }
        for (int loop = 0; loop < lowest.length; loop++) {
            for (int place = firstPlace[loop]; place < firstPlace[loop + 1]; place++) {
                bias[part.state(place)] = iterate.values()[place] - iterate.values()[firstPlace[loop]];
                pairs[part.state(place)] = part.pair(place, slots[place]);
            }
        }
    }

    private void bound(double[] before, double[] after, double noise) {
        for (int loop = 0; loop < lowest.length; loop++) {
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (int place = firstPlace[loop]; place < firstPlace[loop + 1]; place++) {
                low = Math.min(low, after[place] - before[place]);
                high = Math.max(high, after[place] - before[place]);
            }
            double rounding = noise + 4 * RowFacts.ROUNDOFF * Math.max(-low, high);
            lowest[loop] = low - rounding;
            highest[loop] = high + rounding;
        }
    }

    private void damp(double[] before, double[] after) {
        for (int loop = 0; loop < lowest.length; loop++) {
            double reference = before[firstPlace[loop]];
            for (int place = firstPlace[loop]; place < firstPlace[loop + 1]; place++) {
                after[place] = (before[place] + (after[place] - reference)) / 2;
            }
        }
    }

    double lowest(int loop) {
        return lowest[loop];
    }

    double highest(int loop) {
        return highest[loop];
    }

    double gain(int loop) {
        return (lowest[loop] + highest[loop]) / 2;
    }

    /** Of any component's {@link #gain}. */
    double error() {
        double error = 0;
        for (int loop = 0; loop < lowest.length; loop++) {
            error = Math.max(error, (highest[loop] - lowest[loop]) / 2);
        }
        return error;
    }

    /** Relative to the first state of its component. */
    double bias(int state) {
        return bias[state];
    }

    /** The greedy pair of each state in a component. */
    int[] pairs() {
        return pairs;
    }

    private final class Damped implements PolicyBackup {
        private final Problem problem;
        private final PolicyBackup plain;

        Damped(Problem problem, PolicyBackup plain) {
            this.problem = problem;
            this.plain = plain;
        }

        @Override
        public Change apply(double[] in, double[] out) {
            plain.apply(in, out);
            damp(in, out);
            return problem.sweeper.measure(in, out);
        }

        @Override
        public void applyWithoutRewards(double[] in, double[] out) {
            plain.applyWithoutRewards(in, out);
            damp(in, out);
        }

        @Override
        public RowFacts facts() {
            return plain.facts();
        }
    }
}
