package org.bellvec.runtime;

/** Checks of numeric arguments. Each returns its argument, or throws a message that names it. */
public final class Require {
    private Require() {}

    public static double positive(String name, double value) {
        return that(value > 0 && value < Double.POSITIVE_INFINITY, name, "above 0 and finite", value);
    }

    public static double nonNegative(String name, double value) {
        return that(value >= 0 && value < Double.POSITIVE_INFINITY, name, "at least 0 and finite", value);
    }

    /** Strictly between 0 and 1. */
    public static double probability(String name, double value) {
        return that(value > 0 && value < 1, name, "above 0 and below 1", value);
    }

    /** From 0 to 1, both included. */
    public static double share(String name, double value) {
        return that(value >= 0 && value <= 1, name, "from 0 to 1", value);
    }

    public static long count(String name, long value) {
        if (value < 1) {
            throw new IllegalArgumentException("The " + name + " must be at least 1, not " + value);
        }
        return value;
    }

    public static void startState(int state, int states) {
        if (state >= states) {
            throw new IllegalArgumentException(
                    "The start state " + state + " is not among the model's " + states + " states");
        }
    }

    private static double that(boolean holds, String name, String expected, double value) {
        if (!holds) {
            throw new IllegalArgumentException("The " + name + " must be " + expected + ", not " + value);
        }
        return value;
    }
}
