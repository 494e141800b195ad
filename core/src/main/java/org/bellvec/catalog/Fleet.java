package org.bellvec.catalog;

import java.util.ArrayList;
import java.util.List;
import org.bellvec.structured.Condition;
import org.bellvec.structured.Distribution;
import org.bellvec.structured.Points;
import org.bellvec.structured.ProblemBuilder;
import org.bellvec.structured.Situation;
import org.bellvec.structured.StructuredProblem;
import org.bellvec.structured.Variable;

/** Machines that wear out. Any set of them can be renewed, and the crew's set-up is paid once. */
final class Fleet implements StructuredProblem {
    private static final int BROKEN = 9;

    @Override
    public void define(ProblemBuilder problem) {
        int machines = problem.count("machines", 5);
        double setup = problem.number("setup", 40);
        List<Condition> renewed = new ArrayList<>();
        List<Condition> broken = new ArrayList<>();
        for (int i = 0; i < machines; i++) {
            double price = 10 + 2 * i;
            double likely = 0.2 + 0.04 * i;
            Variable wear = problem.state("wear" + i, Points.range(0, BROKEN));
            Variable work = problem.action("work" + i, Points.named("keep", "renew"));
            Condition renews = at -> at.is(work, "renew");
            Variable left = problem.postDecision("left" + i, wear.points(), at -> renews.holds(at) ? 0 : at.get(wear));
            Variable use = problem.shock("use" + i, Distribution.of(Points.range(0, 2), 0.95 - likely, likely, 0.05));
            problem.cost(at -> renews.holds(at) ? price : 0);
            problem.next(wear, at -> Math.min(BROKEN, at.get(left) + at.get(use)));
            problem.policy("worn", work, at -> work.valueOf(at.get(wear) >= 7 ? "renew" : "keep"));
            renewed.add(renews);
            broken.add(at -> at.get(wear) == BROKEN);
        }
        problem.cost(at -> any(renewed, at) ? setup : 0);
        problem.cost(at -> any(broken, at) ? 200 : 0);
    }

    private static boolean any(List<Condition> conditions, Situation at) {
        for (Condition condition : conditions) {
            if (condition.holds(at)) {
                return true;
            }
        }
        return false;
    }
}
