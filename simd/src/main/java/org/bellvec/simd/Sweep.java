package org.bellvec.simd;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one Bellman backup, out(s) = rewardScale·r(s,a) + discount·Σ P(s′|s,a)·values(s′). Mutable, so that
 * a solve reuses one instance. The arrays are {@link Block#padded padded}, and {@code values} must be finite.
 */
public final class Sweep {
    /** Which action a state takes, and which values it sees. */
    public enum Mode {
        /** The best slot, the lowest on a tie; it is written to {@code slots}. */
        OPTIMAL,
        /** The slot found in {@code slots}. A state with {@link Block#NO_SLOT} gets 0. */
        FIXED,
        /** The best slot, with results also replacing {@code values} as they are found, lowest states first. {@code slots} is scratch. */
        IN_PLACE_ASCENDING,
        /** The same, highest states first. */
        IN_PLACE_DESCENDING;

        public boolean inPlace() {
            return this == IN_PLACE_ASCENDING || this == IN_PLACE_DESCENDING;
        }
    }

    /** What an optimal sweep leaves in {@code slots}. Only an operator that chooses actions is asked for anything but slots. */
    public enum Choices {
        SLOTS,
        ACTIONS,
        NOTHING
    }

    private final double discount;
    private final double rewardScale;
    private final Scratch shared;
    private Mode mode = Mode.OPTIMAL;
    private Choices choices = Choices.SLOTS;
    private double[] values = {};
    private double[] out = {};
    private int[] slots = {};
    private double[] policyRewards = {};

    private boolean fromZero;
    private @Nullable Margins margins;
    private @Nullable Object workspace;

    /** A reward scale of −1 turns minimising into maximising; 0 leaves the bare product with the transitions. */
    public Sweep(double discount, double rewardScale) {
        this(discount, rewardScale, new Scratch());
    }

    /** For one of several sweeps that run in turn, and can share their working memory. */
    public Sweep(double discount, double rewardScale, Scratch shared) {
        this.shared = shared;
        this.discount = discount;
        this.rewardScale = rewardScale;
    }

    public void aim(Mode mode, double[] values, double[] out, int[] slots) {
        this.mode = mode;
        this.values = values;
        this.out = out;
        this.slots = slots;

        fromZero = false;
        margins = null;
    }

    /** Promises that all values are 0, so that a kernel may leave the transitions unread. It lasts until the next {@link #aim}. */
    public void startFromZero() {
        fromZero = true;
    }

    /**
     * Lets an optimal sweep skip the actions that cannot win. Before a block is backed up, {@code slots} and {@code out} must hold
     * some leading actions and their values. It lasts until the next {@link #aim}.
     */
    public void skipBy(@Nullable Margins known) {
        margins = known;
    }

    /** Gives fixed sweeps each state's reward under its slot. Side by side, they load far faster than from among all rewards. */
    public void usePolicyRewards(double[] rewards) {
        policyRewards = rewards;
    }

    public double[] policyRewards() {
        return policyRewards;
    }

    public boolean fromZero() {
        return fromZero;
    }

    @Nullable
    Margins margins() {
        return margins;
    }

    public double discount() {
        return discount;
    }

    public double rewardScale() {
        return rewardScale;
    }

    public void leave(Choices wanted) {
        choices = wanted;
    }

    public Choices choices() {
        return choices;
    }

    public Mode mode() {
        return mode;
    }

    public double[] values() {
        return values;
    }

    public double[] out() {
        return out;
    }

    public int[] slots() {
        return slots;
    }

    /** For working memory that does not depend on the sweep's arguments. Only {@code Operator.prepare} may make it. */
    public Scratch shared() {
        return shared;
    }

    /** Gives the sweep the working memory of the one operator that it is used with, which is itself shared and immutable. */
    public <T> T workspace(Class<T> type, Function<Sweep, T> create) {
        if (workspace == null) {
            workspace = create.apply(this);
        }
        return type.cast(workspace);
    }
}
