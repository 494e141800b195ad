package org.bellvec.model;

/** Draws an outcome by walking along its row, for models that have no sampling tables. */
final class RowScan implements TransitionVisitor {
    private final Outcome outcome;
    private double left;

    RowScan(double uniform, Outcome outcome) {
        this.outcome = outcome;
        left = uniform;
    }

    @Override
    public void visit(int next, double probability, double reward, boolean done) {
        if (left >= 0 && probability > 0) {
            outcome.set(next, reward, done);
            left -= probability;
        }
    }
}
