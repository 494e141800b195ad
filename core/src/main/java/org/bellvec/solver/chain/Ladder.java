package org.bellvec.solver.chain;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.bellvec.solver.chain.ChainSolver.Outcome;
import org.bellvec.solver.driver.Resources;

/** Tries solvers in order. Each runs only if the cost that it states is within its allowance, and gets that allowance as its budget. */
public final class Ladder {
    private record Rung(String name, ChainSolver solver, DoubleSupplier allowance) {}

    private final Resources resources;
    private final List<Rung> rungs = new ArrayList<>();

    Ladder(Resources resources) {
        this.resources = resources;
    }

    Ladder then(String name, ChainSolver solver, DoubleSupplier allowance) {
        if (resources.allows(name)) {
            rungs.add(new Rung(name, solver, allowance));
        }
        return this;
    }

    /** Returns {@code DONE}, {@code HOPELESS}, or {@code PASSED} if no solver is left. */
    public Outcome climb() {
        for (Iterator<Rung> each = rungs.iterator(); each.hasNext(); ) {
            Rung rung = each.next();
            double allowance = rung.allowance.getAsDouble();
            if (allowance > 0 && rung.solver.cost() <= Math.min(allowance, Double.MAX_VALUE)) {
                if (resources.interrupted()) {
                    return Outcome.HOPELESS;
                }
                Outcome outcome =
                        resources.meter().get(rung.name, () -> rung.solver.solve(resources.budget(allowance)));
                if (outcome == Outcome.FAILED) {
                    each.remove();
                } else if (outcome != Outcome.PASSED) {
                    return outcome;
                }
            }
        }
        return resources.interrupted() ? Outcome.HOPELESS : Outcome.PASSED;
    }
}
