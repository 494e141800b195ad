package org.bellvec.planning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalInt;
import org.bellvec.runtime.Require;
import org.jspecify.annotations.Nullable;

/** What a policy is judged by. It is maximised unless {@link #minimized} says otherwise. Immutable. */
public final class Criterion {
    enum Kind {
        /** Discounted, or over a horizon, or both. */
        SUM,
        TOTAL,
        UNTIL,
        REACH,
        AVERAGE
    }

    /** What nature may choose each row from. The radius is that of a ball, and otherwise 0. */
    record Ambiguity(Shape shape, double radius) {
        static final Ambiguity NONE = new Ambiguity(Shape.POINT, 0);
    }

    enum Shape {
        POINT,
        INTERVALS,
        BALL
    }

    private static final BitSet NO_TARGETS = new BitSet();

    private final Kind kind;
    private final int horizon;
    private final double discount;
    private final double discountRate;
    private final BitSet targets;
    private final BitSet avoided;
    private final Ambiguity ambiguity;
    private final boolean minimizes;
    private final double @Nullable [] terminalValues;

    private Criterion(
            Kind kind,
            int horizon,
            double discount,
            double discountRate,
            BitSet targets,
            BitSet avoided,
            Ambiguity ambiguity,
            boolean minimizes,
            double @Nullable [] terminalValues) {
        this.kind = kind;
        this.horizon = horizon;
        this.discount = discount;
        this.discountRate = discountRate;
        this.targets = targets;
        this.avoided = avoided;
        this.ambiguity = ambiguity;
        this.minimizes = minimizes;
        this.terminalValues = terminalValues;
    }

    private Criterion(Kind kind, int horizon, double discount, BitSet targets) {
        this(kind, horizon, discount, 0, (BitSet) targets.clone(), NO_TARGETS, Ambiguity.NONE, false, null);
    }

    /** The expected sum of γᵗ·rₜ over an unlimited number of steps, for 0 ≤ γ &lt; 1. */
    public static Criterion discounted(double discount) {
        if (!(discount >= 0 && discount < 1)) {
            throw new IllegalArgumentException(
                    "Without a horizon the discount must be at least 0 and below 1, not " + discount
                            + (discount == 1
                                    ? ". For undiscounted rewards, give a horizon, or use the total or average criterion"
                                    : ""));
        }
        return new Criterion(Kind.SUM, 0, discount, NO_TARGETS);
    }

    /** For a model in continuous time: the expected sum of rewards, where one at time t counts exp(−rate·t). */
    public static Criterion discountedAtRate(double rate) {
        if (!(rate >= 1e-150 && rate <= 1e150)) {
            throw new IllegalArgumentException("The discount rate must be from 1e-150 to 1e150, not " + rate
                    + (rate == 0 ? ". For undiscounted rewards, use the total or average criterion" : ""));
        }
        return new Criterion(Kind.TOTAL, 0, 1, rate, NO_TARGETS, NO_TARGETS, Ambiguity.NONE, false, null);
    }

    /** The expected sum of the rewards of {@code horizon} steps. */
    public static Criterion finiteHorizon(int horizon) {
        return finiteHorizon(horizon, 1);
    }

    /** The expected sum of γᵗ·rₜ over {@code horizon} steps, for 0 ≤ γ ≤ 1. */
    public static Criterion finiteHorizon(int horizon, double discount) {
        Require.count("horizon", horizon);
        return new Criterion(Kind.SUM, horizon, Require.share("discount", discount), NO_TARGETS);
    }

    /**
     * The expected sum of all rewards until the episode ends. A loop that pays nothing is worth 0, and a sum without bound
     * is infinite. With rewards of both signs, every other loop must lose on average, or a planner refuses the model.
     */
    public static Criterion total() {
        return new Criterion(Kind.TOTAL, 0, 1, NO_TARGETS);
    }

    /** The expected sum of rewards until one of these states is reached; +∞ under a policy that can miss them all. */
    public static Criterion totalUntil(BitSet targets) {
        return new Criterion(Kind.UNTIL, 0, 1, targets);
    }

    /** The probability of ever being in one of these states. A transition that ends the episode in one counts. */
    public static Criterion reach(BitSet targets) {
        return new Criterion(Kind.REACH, 0, 1, targets);
    }

    /** The same within {@code horizon} steps. */
    public static Criterion reach(BitSet targets, int horizon) {
        Require.count("horizon", horizon);
        return new Criterion(Kind.REACH, horizon, 1, targets);
    }

    /** The long-run reward a step or a unit of time, or gain, which may differ between states. An episode that has ended earns 0 for ever. */
    public static Criterion average() {
        return new Criterion(Kind.AVERAGE, 0, 1, NO_TARGETS);
    }

    /** The same criterion with rewards read as costs. Values keep their sign. */
    public Criterion minimized() {
        return new Criterion(kind, horizon, discount, discountRate, targets, avoided, ambiguity, true, terminalValues);
    }

    /**
     * The same probability of {@linkplain #reach reaching} a target, counting only the paths that enter none of these states first. A
     * state that is a target too counts as reached.
     */
    public Criterion avoiding(BitSet states) {
        if (kind != Kind.REACH) {
            throw new IllegalArgumentException(
                    "States can be avoided on the way to reaching a target, not under " + this);
        }
        BitSet all = (BitSet) states.clone();
        all.or(avoided);
        all.andNot(targets);
        return new Criterion(kind, horizon, discount, discountRate, targets, all, ambiguity, minimizes, terminalValues);
    }

    /**
     * The same criterion in the worst case: at every step, nature picks the distribution of each state and action from the model's {@link
     * org.bellvec.model.Intervals}, against the policy. It applies to a discount, a horizon and reachability.
     */
    public Criterion robust() {
        return against(new Ambiguity(Shape.INTERVALS, 0));
    }

    /**
     * As {@link #robust()}, where nature picks any distribution over a row's own outcomes that is within this ℓ₁ distance of the row. So it
     * can move a probability of half the radius. The model may not have intervals.
     *
     * @param radius from 0 to 2
     */
    public Criterion robust(double radius) {
        if (!(radius >= 0 && radius <= 2)) {
            throw new IllegalArgumentException("The l1 radius must be from 0 to 2, not " + radius);
        }
        return against(new Ambiguity(Shape.BALL, radius + 0.0));
    }

    private Criterion against(Ambiguity nature) {
        if (kind != Kind.SUM && kind != Kind.REACH) {
            throw new IllegalArgumentException(
                    "The worst case needs a discount, a horizon or reachability, not " + this);
        }
        return new Criterion(
                kind, horizon, discount, discountRate, targets, avoided, nature, minimizes, terminalValues);
    }

    /** The same finite horizon, paying {@code values[state]} to an episode that is still running after its last step. */
    public Criterion withTerminalValues(double[] values) {
        if (horizon == 0 || kind != Kind.SUM) {
            throw new IllegalArgumentException("Terminal values need rewards over a finite horizon");
        }
        return new Criterion(
                kind,
                horizon,
                discount,
                discountRate,
                targets,
                avoided,
                ambiguity,
                minimizes,
                finiteCopy(values, "terminal value"));
    }

    static double[] finiteCopy(double[] values, String what) {
        double[] copy = values.clone();
        for (int state = 0; state < copy.length; state++) {
            if (!Double.isFinite(copy[state])) {
                throw new IllegalArgumentException("The " + what + " of state " + state + " is " + copy[state]);
            }
        }
        return copy;
    }

    /** The number of steps, if it is finite. */
    public OptionalInt horizon() {
        return horizon == 0 ? OptionalInt.empty() : OptionalInt.of(horizon);
    }

    /** The factor γ by which each step's reward counts less than the one before; 1 if there is none. */
    public double discount() {
        return discount;
    }

    /** Whether lower is better. */
    public boolean minimizes() {
        return minimizes;
    }

    /** Whether it is the {@link #average} reward, whose solutions have a {@link Solution#bias}. */
    public boolean isAverage() {
        return kind == Kind.AVERAGE;
    }

    /** Whether it is made by {@link #discounted} or {@link #finiteHorizon} and is not {@link #robust()}, as diagnostics and learners need. */
    public boolean isDiscountedOrFinite() {
        return kind == Kind.SUM && !isRobust();
    }

    boolean isRobust() {
        return ambiguity.shape() != Shape.POINT;
    }

    Ambiguity ambiguity() {
        return ambiguity;
    }

    /** 0 if there is none. */
    double discountRate() {
        return discountRate;
    }

    Kind kind() {
        return kind;
    }

    boolean isTarget(int state) {
        return targets.get(state);
    }

    /** No target is. */
    boolean isAvoided(int state) {
        return avoided.get(state);
    }

    /** Whether the outcome is settled there, so that no action is taken. */
    boolean stopsIn(int state) {
        return isTarget(state) || isAvoided(state);
    }

    int lastAvoided() {
        return avoided.length() - 1;
    }

    int lastTarget() {
        return targets.length() - 1;
    }

    /** Planners always maximise, and multiply rewards and results by this. */
    double sign() {
        return minimizes ? -1 : 1;
    }

    double @Nullable [] terminalValues() {
        return terminalValues;
    }

    double terminalValue(int state) {
        return terminalValues == null ? 0 : terminalValues[state];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Criterion that
                && kind == that.kind
                && horizon == that.horizon
                && Double.compare(discount, that.discount) == 0
                && Double.compare(discountRate, that.discountRate) == 0
                && targets.equals(that.targets)
                && avoided.equals(that.avoided)
                && ambiguity.equals(that.ambiguity)
                && minimizes == that.minimizes
                && Arrays.equals(terminalValues, that.terminalValues);
    }

    @Override
    public int hashCode() {
        return Objects.hash(
                kind,
                horizon,
                discount,
                discountRate,
                targets,
                avoided,
                ambiguity,
                minimizes,
                Arrays.hashCode(terminalValues));
    }

    @Override
    public String toString() {
        String target = targets.cardinality() + (targets.cardinality() == 1 ? " target state" : " target states");
        String name = switch (kind) {
            case SUM ->
                (horizon == 0 ? "" : "horizon " + horizon + (discount == 1 ? "" : ", "))
                        + (discount == 1 ? "" : "discount " + discount);
            case TOTAL -> discountRate > 0 ? "discount rate " + discountRate : "total reward";
            case UNTIL -> "total reward until " + target;
            case REACH ->
                "probability of reaching " + target
                        + (avoided.isEmpty() ? "" : " while avoiding " + avoided.cardinality())
                        + (horizon == 0 ? "" : ", horizon " + horizon);
            case AVERAGE -> "average reward";
        };
        String nature = switch (ambiguity.shape()) {
            case POINT -> "";
            case INTERVALS -> ", worst case within the intervals";
            case BALL -> ", worst case within an l1 radius of " + ambiguity.radius();
        };
        return name + nature + (minimizes ? ", minimised" : ", maximised");
    }
}
