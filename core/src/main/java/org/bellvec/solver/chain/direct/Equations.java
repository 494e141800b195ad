package org.bellvec.solver.chain.direct;

import static java.util.Objects.requireNonNull;

import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.runtime.Cost;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/** The linear equations of a {@link Chain} that may be replaced by a similar one. It keeps what its solvers can share: orders and factors. */
public abstract class Equations {
    /** Small chains get the work of this many edges. */
    static final long LEAST_EDGES = 100_000;

    /** An entry's column and the lists that find the order, with their room to grow. */
    private static final long INDEX_BYTES = 24;

    final Resources resources;
    Precision precision = Precision.DOUBLE;

    /** The rate at which every state ends the episode, beside its own edges. */
    Real endRate = precision.of(0);

    private @Nullable Chain chain;
    private @Nullable FillPattern complete;
    private @Nullable StateElimination factors;
    private @Nullable EliminationOrder order;
    private long refusedFill;

    Equations(Resources resources) {
        this.resources = resources;
    }

    /** Solves with the factors of a complete elimination. */
    abstract void substitute(StateElimination exact);

    /** Solves by Krylov corrections in doubles, and tells whether that was accurate enough. */
    abstract boolean refine(boolean patient, Budget budget);

    /** Whether later chains will use this one's order. */
    public abstract boolean isReused();

    /** Whether a short Krylov solve is likely to do, where even a failed elimination would cost more. */
    public abstract boolean prefersKrylov();

    public final Resources resources() {
        return resources;
    }

    /** The latest that an elimination has used. */
    public final @Nullable EliminationOrder order() {
        return order;
    }

    /** Takes one to try before a fresh one is looked for. */
    public final void suggest(@Nullable EliminationOrder earlier) {
        order = earlier;
    }

    final Chain chain() {
        return requireNonNull(chain);
    }

    final void replace(Chain next) {
        complete = chain != null && chain.hasEdgesOf(next) ? complete : null;
        chain = next;
        factors = null;
    }

    final void use(Precision digits, Real rate) {
        precision = digits;
        endRate = rate;
        factors = null;
    }

    /** The work of an elimination with this many multiply-adds for each edge. */
    public final double eliminationWork(double fillPerEdge) {
        return price(fillPerEdge * (double) Math.max(LEAST_EDGES, chain().edges()));
    }

    /** Each multiply-add is foreseen once by the order and once by the pattern. */
    final double price(double multiplyAdds) {
        return multiplyAdds * (2 * Cost.INDEXED + precision.cost());
    }

    /** The multiply-adds of an elimination, as far as is known without looking for an order. */
    final double leastFill() {
        return complete != null ? (double) complete.work() : Math.max(chain().edges(), 2.0 * (double) refusedFill);
    }

    /** Null if it would pass the budget or the memory limit, or the call is interrupted. */
    final @Nullable FillPattern completePattern(Budget budget) {
        long mostFill = (long) (budget.left() / price(1));
        long mostEntries = resources.heapLimit() / (INDEX_BYTES + Double.BYTES);
        if (complete == null && order != null) {
            // A new policy is often so like the last that the same order serves.
            long similar = order.fill + order.fill / 2 + chain().edges();
            complete = FillPattern.complete(
                    chain(), order.states, new FillLimit(Math.min(mostFill, similar), mostEntries, resources));
        }
        if (complete == null) {
            FillLimit limit = new FillLimit(mostFill, mostEntries, resources);
            int[] fresh = MarkowitzOrder.of(chain(), limit);
            complete = fresh == null ? null : FillPattern.complete(chain(), fresh, limit);
            order = complete == null ? null : new EliminationOrder(complete.order(), complete.work());
            refusedFill = complete == null ? mostFill : refusedFill;
        }
        return complete;
    }

    final boolean fitsInMemory(FillPattern pattern) {
        return pattern.entries() * (INDEX_BYTES + precision.bytes()) <= resources.heapLimit();
    }

    /** Null if no pattern has been found, or as for {@link StateElimination#of}. */
    final @Nullable StateElimination factors(Precision digits) {
        if (complete != null && (factors == null || !factors.precision().equals(digits))) {
            factors = null; // Frees the last ones first.
            Real rate = digits.equals(precision) ? endRate : digits.of(endRate.doubleValue());
            factors = StateElimination.of(chain(), rate, complete, digits, resources);
        }
        return factors;
    }
}
