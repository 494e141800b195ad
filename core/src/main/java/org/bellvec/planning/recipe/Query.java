package org.bellvec.planning.recipe;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Criterion} asks, as the recipes read it. Its sets and its array are never changed.
 *
 * @param steps the horizon, or 0 if there is none
 * @param discountRate 0 if there is none
 * @param time up to which a model in continuous time runs; infinite if there is no bound
 * @param temperature that of logit choice, or 0 for the plain maximum
 * @param unit the named rewards for each unit of which an average is taken, or null for the model's own steps or time
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by content below.
public record Query(
        Kind kind,
        int steps,
        double discount,
        double discountRate,
        double time,
        BitSet targets,
        BitSet avoided,
        Ambiguity ambiguity,
        double temperature,
        boolean minimizes,
        double @Nullable [] terminalValues,
        @Nullable String unit)
        implements Serializable {
    public enum Kind {
        /** Discounted, or over a horizon, or both. */
        SUM,
        TOTAL,
        UNTIL,
        REACH,
        AVERAGE
    }

    /** What nature may choose each row from, and whether it helps the policy. The radius is that of a ball, and otherwise 0. */
    public record Ambiguity(Shape shape, double radius, boolean helps) implements Serializable {
        static final Ambiguity NONE = new Ambiguity(Shape.POINT, 0, false);
    }

    public enum Shape {
        POINT,
        INTERVALS,
        BALL
    }

    /** Maximised, and not robust. It takes over the set. */
    public static Query of(Kind kind, int steps, double discount, double discountRate, BitSet targets) {
        return new Query(
                kind,
                steps,
                discount,
                discountRate,
                Double.POSITIVE_INFINITY,
                targets,
                new BitSet(),
                Ambiguity.NONE,
                0,
                false,
                null,
                null);
    }

    /** Rewards under a discount, over a horizon, or both. */
    public static Query sum(int steps, double discount) {
        return of(Kind.SUM, steps, discount, 0, new BitSet());
    }

    public static Query reach(BitSet targets) {
        return of(Kind.REACH, 0, 1, 0, targets);
    }

    public Query minimizing(boolean lowerIsBetter) {
        return with(copy -> copy.minimizes = lowerIsBetter);
    }

    public Query avoiding(BitSet states) {
        BitSet all = (BitSet) states.clone();
        all.or(avoided);
        all.andNot(targets);
        return with(copy -> copy.avoided = all);
    }

    public Query against(Ambiguity nature) {
        return with(copy -> copy.ambiguity = nature);
    }

    public Query choosingAt(double heat) {
        return with(copy -> copy.temperature = heat);
    }

    public Query endingWith(double[] values) {
        return with(copy -> copy.terminalValues = values);
    }

    public Query per(@Nullable String name) {
        return with(copy -> copy.unit = name);
    }

    public Query within(double bound) {
        return with(copy -> copy.time = bound);
    }

    private Query with(Consumer<Draft> change) {
        Draft copy = new Draft();
        change.accept(copy);
        return new Query(
                kind,
                steps,
                discount,
                discountRate,
                copy.time,
                targets,
                copy.avoided,
                copy.ambiguity,
                copy.temperature,
                copy.minimizes,
                copy.terminalValues,
                copy.unit);
    }

    /** What a copy may change. */
    private final class Draft {
        double time = time();
        BitSet avoided = avoided();
        Ambiguity ambiguity = ambiguity();
        double temperature = temperature();
        boolean minimizes = minimizes();
        double @Nullable [] terminalValues = terminalValues();

        @Nullable
        String unit = unit();
    }

    public boolean isTimed() {
        return time < Double.POSITIVE_INFINITY;
    }

    /** The view of the model that pays the {@link #unit}, if there is one. */
    public @Nullable Model durationsIn(Model model) {
        return unit == null ? null : model.withRewards(unit);
    }

    public OptionalInt horizon() {
        return steps == 0 ? OptionalInt.empty() : OptionalInt.of(steps);
    }

    public boolean isAverage() {
        return kind == Kind.AVERAGE;
    }

    public boolean isDiscountedOrFinite() {
        return kind == Kind.SUM && !isRobust() && !isLogit();
    }

    public boolean isLogit() {
        return temperature > 0;
    }

    /** Whether nature picks the rows, for the worst case or for the best. */
    public boolean isRobust() {
        return ambiguity.shape() != Shape.POINT;
    }

    public boolean isTarget(int state) {
        return targets.get(state);
    }

    /** No target is. */
    public boolean isAvoided(int state) {
        return avoided.get(state);
    }

    /** Whether the outcome is settled there, so that no action is taken. */
    public boolean stopsIn(int state) {
        return isTarget(state) || isAvoided(state);
    }

    public int lastAvoided() {
        return avoided.length() - 1;
    }

    public int lastTarget() {
        return targets.length() - 1;
    }

    /** Planners always maximise, and multiply rewards and results by this. */
    public double sign() {
        return minimizes ? -1 : 1;
    }

    public double terminalValue(int state) {
        return terminalValues == null ? 0 : terminalValues[state];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Query that
                && kind == that.kind
                && steps == that.steps
                && Double.compare(discount, that.discount) == 0
                && Double.compare(discountRate, that.discountRate) == 0
                && Double.compare(time, that.time) == 0
                && targets.equals(that.targets)
                && avoided.equals(that.avoided)
                && ambiguity.equals(that.ambiguity)
                && Double.compare(temperature, that.temperature) == 0
                && minimizes == that.minimizes
                && Arrays.equals(terminalValues, that.terminalValues)
                && Objects.equals(unit, that.unit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(
                kind,
                time,
                steps,
                discount,
                discountRate,
                targets,
                avoided,
                ambiguity,
                temperature,
                minimizes,
                Arrays.hashCode(terminalValues),
                unit);
    }

    @Override
    public String toString() {
        String target = targets.cardinality() + (targets.cardinality() == 1 ? " target state" : " target states");
        String name = switch (kind) {
            case SUM ->
                (steps == 0 ? "" : "horizon " + steps + (discount == 1 ? "" : ", "))
                        + (discount == 1 ? "" : "discount " + discount);
            case TOTAL -> discountRate > 0 ? "discount rate " + discountRate : "total reward";
            case UNTIL -> "total reward until " + target;
            case REACH ->
                "probability of reaching " + target
                        + (avoided.isEmpty() ? "" : " while avoiding " + avoided.cardinality())
                        + (steps == 0 ? "" : ", horizon " + steps);
            case AVERAGE -> "average reward" + (unit == null ? "" : " per " + unit);
        };
        String extreme = ambiguity.helps() ? ", best case" : ", worst case";
        String nature = switch (ambiguity.shape()) {
            case POINT -> "";
            case INTERVALS -> extreme + " within the intervals";
            case BALL -> extreme + " within an l1 radius of " + ambiguity.radius();
        };
        return name
                + (isTimed() ? ", within time " + time : "")
                + nature
                + (isLogit() ? ", temperature " + temperature : "")
                + (minimizes ? ", minimised" : ", maximised");
    }
}
