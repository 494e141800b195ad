package org.bellvec.solver.chain.iterative;

import java.util.Arrays;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Change;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;

/**
 * Anderson's (1965) acceleration of a policy's sweeps. After every second sweep, it goes on from the mixture of the last three such
 * results whose changes cancel best, in least squares. It proves nothing.
 */
public final class AndersonAcceleration implements ChainSolver {
    private static final int DEPTH = 3;

    /** Its own passes over the values cost about as much as a sweep of this many multiply-adds a state. */
    private static final long LEAST_WORK_PER_STATE = 12;

    /** Slower progress is left to a Krylov solve or an elimination. */
    private static final int MOST_SWEEPS = 64;

    private static final int MOST_FAILURES = 2;

    /** A mixture whose span is this many times the least so far is dropped. */
    private static final double SETBACK = 2;

    /** Sums are taken by chunks, so they do not depend on the threads. */
    private static final int CHUNK = 2048;

    /** The sum of a change, and its products with itself and the earlier ones. */
    private static final int SUMS = 1 + DEPTH;

    private final SweptChain chain;
    private final Bellman bellman;
    private final PolicyBackup backup;
    private final int chunks;
    private final double[] sums;
    private final Team.Task measureChunk = (chunk, _) -> measure(chunk);
    private final Team.Task mixChunk = (chunk, _) -> mix(chunk);

    /** The latest first, as are the rows and columns of the products. */
    private final double[][] results = new double[DEPTH - 1][0];

    private final double[][] changes = new double[DEPTH][0];
    private final double[] totals = new double[DEPTH];
    private final double[][] products = new double[DEPTH][DEPTH];
    private double[] after = {};
    private double[] before = {};
    private double centre;
    private double olderWeight;
    private double oldestWeight;
    private int failures;

    public AndersonAcceleration(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        backup = chain.backup;
        chunks = Math.ceilDiv(bellman.states(), CHUNK);
        sums = new double[SUMS * chunks];
    }

    @Override
    public double cost() {
        boolean applies = chain.justSwept
                && bellman.operator(0).sharedWork() >= LEAST_WORK_PER_STATE * bellman.states()
                && (2L * DEPTH - 1) * Double.BYTES * bellman.states() <= bellman.spareBytes();
        return applies ? chain.sweeps(MOST_SWEEPS) : Double.POSITIVE_INFINITY;
    }

    @Override
    public Outcome solve(Budget budget) {
        Iterate iterate = chain.iterate;
        double goal = chain.goal;
        double span = chain.span;
        double least = span;
        int known = 0;
        for (int sweeps = 2; sweeps <= MOST_SWEEPS && span > goal && !budget.isSpent(); sweeps += 2) {
            backup.applyUnmeasured(iterate.values(), iterate.spare());
            iterate.swap();
            Change change = iterate.sweep(backup);
            double reached = backup.facts().span(change);
            if (known > 1 && !(reached <= SETBACK * least)) {
                System.arraycopy(results[0], 0, iterate.values(), 0, bellman.states());
                known = 0;
            } else {
                span = reached;
                least = Math.min(least, span);
                if (span > goal && sweeps < MOST_SWEEPS) {
                    known = Math.min(DEPTH, known + 1);
                    extrapolate(iterate, change, known);
                }
            }
        }
        failures = span <= goal ? 0 : failures + 1;
        chain.span = span;
        chain.afterSolver();
        return failures < MOST_FAILURES ? Outcome.PASSED : Outcome.FAILED;
    }

    private void extrapolate(Iterate iterate, Change change, int known) {
        after = iterate.values();
        before = iterate.spare();
        if (changes[0].length == 0) {
            Arrays.setAll(changes, _ -> bellman.newValues());
            Arrays.setAll(results, _ -> bellman.newValues());
        }
        // Where no episode ends, a constant in the change only shifts all values alike. It can dwarf the rest.
        boolean centred = !backup.facts().canEnd();
        centre = centred ? (change.lowestDelta() + change.highestDelta()) / 2 : 0;
        bellman.charge(2 * Cost.VECTOR * bellman.states());
        rotate(changes);
        bellman.team().run(chunks, measureChunk);
        addProducts(centred);
        weigh(known);
        bellman.team().run(chunks, mixChunk);
        rotate(results);
    }

    /** Makes the oldest the first. */
    private static void rotate(double[][] vectors) {
        double[] oldest = vectors[vectors.length - 1];
        System.arraycopy(vectors, 0, vectors, 1, vectors.length - 1);
        vectors[0] = oldest;
    }

    private void measure(int chunk) {
        double[] latest = changes[0];
        double[] older = changes[1];
        double[] oldest = changes[2];
        double constant = centre;
        double total = 0;
        double withLatest = 0;
        double withOlder = 0;
        double withOldest = 0;
        for (int state = chunk * CHUNK, end = endOf(chunk); state < end; state++) {
            double change = after[state] - before[state] - constant;
            latest[state] = change;
            total += change;
            withLatest += change * change;
            withOlder += change * older[state];
            withOldest += change * oldest[state];
        }
        sums[SUMS * chunk] = total;
        sums[SUMS * chunk + 1] = withLatest;
        sums[SUMS * chunk + 2] = withOlder;
        sums[SUMS * chunk + 3] = withOldest;
    }

    private int endOf(int chunk) {
        return (int) Math.min(bellman.states(), (chunk + 1L) * CHUNK);
    }

    private void addProducts(boolean centred) {
        for (int i = DEPTH - 1; i > 0; i--) {
            totals[i] = totals[i - 1];
            System.arraycopy(products[i - 1], 0, products[i], 1, DEPTH - 1);
        }
        totals[0] = centred ? sum(0) : 0;
        for (int i = 0; i < DEPTH; i++) {
            products[0][i] = sum(1 + i) - totals[0] * totals[i] / bellman.states();
            products[i][0] = products[0][i];
        }
    }

    private double sum(int kind) {
        double sum = 0;
        for (int chunk = 0; chunk < chunks; chunk++) {
            sum += sums[SUMS * chunk + kind];
        }
        return sum;
    }

    /** Minimises |f₀ + a·(f₁ − f₀) + b·(f₂ − f₀)|, without b where the two differences are nearly parallel. */
    private void weigh(int known) {
        double first = products[0][0] - products[0][1];
        double second = products[0][0] - products[0][2];
        double firstSquared = first - products[0][1] + products[1][1];
        double secondSquared = second - products[0][2] + products[2][2];
        double across = first - products[0][2] + products[1][2];
        double determinant = firstSquared * secondSquared - across * across;
        boolean both = known == DEPTH && determinant > 1e-9 * firstSquared * secondSquared;
        double a = both ? (first * secondSquared - second * across) / determinant : first / firstSquared;
        double b = both ? (second * firstSquared - first * across) / determinant : 0;
        // Beyond the sum of the discounts no mode is left to remove. NaN fails too.
        boolean usable = known > 1 && Math.abs(a) + Math.abs(b) <= 4 / (1 - bellman.discount());
        olderWeight = usable ? a : 0;
        oldestWeight = usable ? b : 0;
    }

    private void mix(int chunk) {
        double[] older = results[0];
        double[] oldest = results[1];
        double a = olderWeight;
        double b = oldestWeight;
        for (int state = chunk * CHUNK, end = endOf(chunk); state < end; state++) {
            double latest = after[state];
            after[state] = latest + a * (older[state] - latest) + b * (oldest[state] - latest);
            oldest[state] = latest;
        }
    }
}
