package org.bellvec.planning;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** No policy meets a budget, or none that also meets the budgets whose names come before its own. */
public final class InfeasibleBudgetException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;
    private static final MathContext SHOWN = new MathContext(10, RoundingMode.CEILING);

    /** The budget's name. */
    private final String name;
    /** Its least limit. */
    private final double least;

    InfeasibleBudgetException(String name, double limit, double lowest, double least, List<String> earlier) {
        super("The budget " + name + "=" + plain(BigDecimal.valueOf(limit)) + " is infeasible"
                + (earlier.isEmpty()
                        ? ""
                        : " within the " + (earlier.size() == 1 ? "budget" : "budgets") + " for "
                                + String.join(", ", earlier))
                + ". The least that can be met is " + plain(shown(lowest, least)));
        this.name = name;
        this.least = least;
    }

    /** The least use lies between the two. A round number there is almost surely the very one. */
    private static BigDecimal shown(double lowest, double highest) {
        BigDecimal round = lowest <= 0 && highest >= 0
                ? BigDecimal.ZERO
                : BigDecimal.valueOf(highest).round(new MathContext(5));
        boolean between = round.doubleValue() >= lowest
                && round.doubleValue() <= highest
                && highest - lowest <= 1e-8 * Math.max(1, Math.abs(highest));
        return between ? round : BigDecimal.valueOf(highest).round(SHOWN);
    }

    private static String plain(BigDecimal number) {
        BigDecimal bare = number.stripTrailingZeros();
        return Math.abs(bare.scale()) < 16 ? bare.toPlainString() : bare.toString();
    }

    /** The name of the budget. */
    public String name() {
        return name;
    }

    /** The least limit that can be met, rounded up. */
    public double least() {
        return least;
    }
}
