package org.bellvec.catalog;

import java.util.Arrays;
import org.bellvec.structured.Formula;
import org.bellvec.structured.MarkovChain;
import org.bellvec.structured.Points;
import org.bellvec.structured.ProblemBuilder;
import org.bellvec.structured.StructuredProblem;
import org.bellvec.structured.Variable;

/** A wind farm with a battery sells power in each quarter hour of a day, at a price that follows the time of day. */
final class Battery implements StructuredProblem {
    private static final int STEPS = 96;
    private static final double EFFICIENCY = 0.95;

    @Override
    public void define(ProblemBuilder problem) {
        int capacity = problem.count("capacity", 100);
        Variable time = problem.step(STEPS);
        Variable charge = problem.state("charge", Points.range(0, capacity));
        Variable price = problem.state("price", MarkovChain.rouwenhorst(problem.count("prices", 15), 0.9, 0.12));
        Variable wind = problem.state("wind", MarkovChain.rouwenhorst(problem.count("winds", 11), 0.95, 0.1));
        Variable change = problem.action("change", Points.range(-10, 10));
        Formula stored = at -> at.get(charge) + at.get(change);
        double[] usualPrice = new double[STEPS];
        Arrays.setAll(
                usualPrice,
                t -> 60 - 25 * StrictMath.sin(4 * Math.PI * t / STEPS) - 10 * StrictMath.cos(2 * Math.PI * t / STEPS));

        problem.allow(at -> stored.of(at) >= 0 && stored.of(at) <= capacity);
        problem.reward(at -> {
            double drawn = at.get(change) > 0 ? at.get(change) / EFFICIENCY : at.get(change) * EFFICIENCY;
            double sold = Math.min(12, Math.max(0, 6 + 6 * at.get(wind)) - drawn);
            return sold * usualPrice[at.whole(time)] * (1 + 0.8 * at.get(price));
        });
        problem.reward(at -> -2 * Math.abs(at.get(change)));
        problem.next(charge, stored);
        problem.start(price, 0);
        problem.start(wind, 0);
        problem.policy("idle", change, _ -> 0);
    }
}
