package org.bellvec.planning;

import java.util.Arrays;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.Model;
import org.bellvec.simd.Change;

/**
 * Brackets the values of a model in which some policy surely ends, and every endless one is infinitely bad.
 *
 * <p>A sweep that raises every entry of L proves L ≤ V*, and that its greedy policy ends and earns at least L. One that
 * lowers every entry of U proves U ≥ V*. To find them, it solves the model with a toll of ε on each step, and again with a
 * bonus of ε. They differ by about 2ε times the episode's length, so one round shows how small ε must be.
 */
final class Bracketing {
    private static final double FIRST_SHARE = 1.0 / 1024;

    /** ε must stand this far above the rounding of a sweep, or nothing could be proven. */
    private static final int LEAST_TOLL_IN_NOISE = 3;

    private static final int FIRST_PASS = 64;

    private final PackedPart part;
    private final Problem problem;
    private final Effort effort;
    private final int[] slots;
    private final Backup optimal;
    private final Tolled greedy;
    private final Iterate lower;
    private final Iterate upper;

    /** ε as a share of the tolerance. */
    private double share = FIRST_SHARE;

    private double toll;
    private boolean atFloor;
    private double tolerance;
    private double firstResidual = Double.NaN;

    private double[] values;
    private int[] policy;
    private double error = Double.POSITIVE_INFINITY;

    Bracketing(PackedPart part, Effort effort, double[] initial) {
        this.part = part;
        this.effort = effort;
        problem = part.problem;
        slots = problem.newSlots();
        optimal = Backup.optimal(problem, 0, slots);
        greedy = new Tolled(PolicyBackup.of(problem, 0, slots));
        lower = new Iterate(Arrays.copyOf(initial, slots.length));
        upper = new Iterate(problem.newValues());
        values = lower.values();
        policy = slots;
    }

    /** Narrows the bracket until half its width is within this share of the tolerance, or it cannot. */
    void run(double allowance) {
        boolean hasUpper = false;
        while (!effort.isSpent() && settle(lower, -1, Long.MAX_VALUE)) {
            int[] proven = slots.clone();
            if (!hasUpper) {
                System.arraycopy(lower.values(), 0, upper.values(), 0, slots.length);
            }
            // A bonus can make a cheap loop worth staying in. Then U rises for ever, and only a smaller one helps.
            hasUpper = !effort.isSpent() && settle(upper, 1, atFloor ? Long.MAX_VALUE : 1000 + 4 * effort.iterations());
            double width = hasUpper ? keepIfBetter(proven) : Double.POSITIVE_INFINITY;
            if (width <= allowance * tolerance || atFloor) {
                break;
            }
            double factor = hasUpper ? allowance * tolerance / width / 2 : 1.0 / 16;
            share *= factor;
            if (hasUpper) {
                narrow(factor);
            }
        }
        if (error == Double.POSITIVE_INFINITY) {
            values = lower.values();
        }
    }

    /** Iterates with a toll (side −1) or a bonus (side 1) until a sweep proves that the values are on that side. */
    private boolean settle(Iterate iterate, int side, long mostSweeps) {
        KrylovSchedule krylov = new KrylovSchedule(problem, greedy);
        long nextPass = FIRST_PASS;
        for (long sweep = 1; sweep <= mostSweeps; sweep++) {
            Change change = optimal.apply(iterate.values(), iterate.spare());
            double noise = part.noise(change);
            tolerance = problem.options.tolerance(change.largestValue());
            atFloor = share * tolerance <= LEAST_TOLL_IN_NOISE * noise;
            toll = Math.max(share * tolerance, LEAST_TOLL_IN_NOISE * noise);
            greedy.offset = side * toll;
            double residual = Math.max(change.highestDelta() + greedy.offset, -(change.lowestDelta() + greedy.offset));
            firstResidual = Double.isNaN(firstResidual) ? residual : firstResidual;
            boolean mayGoOn =
                    effort.spend(StrictMath.log(firstResidual / residual) / StrictMath.log(firstResidual / toll));
            if (residual <= toll / 2) {
                return true;
            }
            iterate.swap();
            greedy.addOffset(iterate.values());
            if (!mayGoOn) {
                return false;
            }
            if (sweep == nextPass) {
                nextPass *= 2;
                sweepOneByOne(iterate.values());
            }
            if (problem.options.method() != Method.VALUE_ITERATION) {
                krylov.afterSweep(iterate, residual, toll / 4);
            }
        }
        return false;
    }

    /** A Gauss–Seidel pass, state by state. The kernels move news one state a sweep, and this the length of a chain. */
    private void sweepOneByOne(double[] current) {
        Model model = problem.model;
        for (int state = 0; state < part.size(); state++) {
            double best = Double.NEGATIVE_INFINITY;
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                best = Math.max(
                        best,
                        model.reward(0, state, slot) + Lookahead.expect(model, 0, state, slot, next -> current[next]));
            }
            current[state] = best + greedy.offset;
        }
    }

    private double keepIfBetter(int[] proven) {
        Change gap = problem.sweeper.measure(lower.values(), upper.values());
        double width = gap.largestDelta() / 2 + 16 * RowFacts.ROUNDOFF * (gap.largestValue() + gap.largestDelta());
        if (width < error) {
            error = width;
            policy = proven;
            values = problem.newValues();
            Arrays.setAll(values, state -> (lower.values()[state] + upper.values()[state]) / 2);
        }
        return width;
    }

    /** Both sides are nearly linear in ε, so this is almost where the next round will find them. */
    private void narrow(double factor) {
        for (int state = 0; state < part.size(); state++) {
            double step = (upper.values()[state] - lower.values()[state]) / 2 * (1 - factor);
            lower.values()[state] += step;
            upper.values()[state] -= step;
        }
    }

    double value(int place) {
        return values[place];
    }

    int pair(int place) {
        return part.pair(place, policy[place]);
    }

    double error() {
        return error;
    }

    /** The greedy policy's backup with the toll or bonus added. */
    private final class Tolled implements PolicyBackup {
        private final PolicyBackup plain;
        double offset;

        Tolled(PolicyBackup plain) {
            this.plain = plain;
        }

        void addOffset(double[] out) {
            for (int state = 0; state < part.size(); state++) {
                out[state] += offset;
            }
        }

        @Override
        public Change apply(double[] in, double[] out) {
            plain.apply(in, out);
            addOffset(out);
            return problem.sweeper.measure(in, out);
        }

        @Override
        public void applyWithoutRewards(double[] in, double[] out) {
            plain.applyWithoutRewards(in, out);
        }

        @Override
        public RowFacts facts() {
            return plain.facts();
        }
    }
}
