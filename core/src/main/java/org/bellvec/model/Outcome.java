package org.bellvec.model;

/** What one step gave. The caller reuses it, so that stepping allocates nothing. Not thread-safe. */
public final class Outcome {
    private int next = -1;
    private double reward = Double.NaN;
    private boolean done;

    /** An outcome that is not yet filled in. */
    public Outcome() {}

    /**
     * Fills it in.
     *
     * @param done whether the episode really ends here. The horizon's cut is no such end.
     */
    public void set(int next, double reward, boolean done) {
        this.next = next;
        this.reward = reward;
        this.done = done;
    }

    /** The next state. */
    public int next() {
        return next;
    }

    /** The reward that was paid. */
    public double reward() {
        return reward;
    }

    /** Whether the episode ended, so that nothing more is earned. */
    public boolean done() {
        return done;
    }
}
