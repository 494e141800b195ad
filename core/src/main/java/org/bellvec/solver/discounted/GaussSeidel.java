package org.bellvec.solver.discounted;

import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.InPlaceSweeps;
import org.bellvec.solver.operator.Iterate;

/** Gauss–Seidel value iteration (Hastings 1969): sweep in place, starting from a lower bound. */
public final class GaussSeidel extends ValueIteration {
    private final InPlaceSweeps sweeps;
    private boolean started;

    public GaussSeidel(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        super(bellman, iterate, tolerance);
        sweeps = new InPlaceSweeps(bellman);
    }

    @Override
    public String name() {
        return "Gauss-Seidel";
    }

    @Override
    public void accelerate() {
        if (bellman.operator(0).layout().sweepsInPlace()) {
            if (!started) {
                started = true;
                moveBelowFixedPoint();
            }
            sweeps.run(iterate);
        }
    }
}
