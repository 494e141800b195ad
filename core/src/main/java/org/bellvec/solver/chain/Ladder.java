package org.bellvec.solver.chain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.bellvec.solver.chain.ChainSolver.Outcome;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/** Tries solvers in order. Each runs only if the cost that it states is within its allowance, and gets that allowance as its budget. */
public final class Ladder {
    private record Rung(String name, ChainSolver solver, DoubleSupplier allowance) {}

    private final Resources resources;
    private final List<Rung> rungs = new ArrayList<>();

    private @Nullable Rung continuing;
    private double left;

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
        Rung resumed = continuing;
        continuing = null;
        Outcome outcome = resumed != null && left > 0 ? run(resumed, left) : Outcome.PASSED;
        for (int i = 0; i < rungs.size() && outcome == Outcome.PASSED; i++) {
            Rung rung = rungs.get(i);
            double allowance = rung.allowance.getAsDouble();
            if (allowance > 0 && rung.solver.cost() <= Math.min(allowance, Double.MAX_VALUE)) {
                int before = rungs.size();
                outcome = run(rung, allowance);
                i -= before - rungs.size();
            }
        }
        return outcome;
    }

    private Outcome run(Rung rung, double allowance) {
        Budget budget = resources.budget(allowance);
        Outcome outcome = resources.interrupted()
                ? Outcome.HOPELESS
                : resources.meter().get(rung.name, () -> rung.solver.solve(budget));
        return switch (outcome) {
            case DONE, HOPELESS -> outcome;
            case PASSED, FAILED -> {
                if (outcome == Outcome.FAILED) {
                    rungs.remove(rung);
                }
                yield resources.interrupted() ? Outcome.HOPELESS : Outcome.PASSED;
            }
            case CONTINUING -> {
                continuing = rung;
                left = budget.left();
                yield Outcome.DONE;
            }
        };
    }
}
