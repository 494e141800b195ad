package org.bellvec.solver.driver;

/** The work that one solver may do. It is checked between steps, so the last of them may pass it. */
public final class Budget {
    private final Resources resources;
    private final double end;

    Budget(Resources resources, double end) {
        this.resources = resources;
        this.end = end;
    }

    /** An interrupt spends it at once. */
    public boolean isSpent() {
        return left() <= 0 || resources.interrupted();
    }

    public double left() {
        return end - resources.meter().total();
    }

    public void charge(double work) {
        resources.meter().charge(work);
    }
}
