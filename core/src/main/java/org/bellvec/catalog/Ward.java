package org.bellvec.catalog;

import java.util.Arrays;
import org.bellvec.structured.Condition;
import org.bellvec.structured.Formula;
import org.bellvec.structured.Points;
import org.bellvec.structured.ProblemBuilder;
import org.bellvec.structured.StructuredProblem;
import org.bellvec.structured.Variable;

/** A hospital ward in continuous time, which may turn planned patients away to keep beds for emergencies. Time is in days. */
final class Ward implements StructuredProblem {
    private static final String[] KINDS = {"emergency", "surgical", "day"};
    private static final double[] ARRIVALS = {14, 12, 20};
    private static final double[] STAY = {5, 7, 2};
    private static final double[] REFUSAL = {30, 8, 2};

    @Override
    public void define(ProblemBuilder problem) {
        int beds = problem.count("beds", 40);
        Variable[] patients = new Variable[KINDS.length];
        Arrays.setAll(patients, kind -> problem.state(KINDS[kind], Points.range(0, beds)));
        Formula free = at -> beds - at.get(patients[0]) - at.get(patients[1]) - at.get(patients[2]);
        problem.possible(at -> free.of(at) >= 0);
        problem.namedReward("full", at -> free.of(at) == 0 ? 1 : 0);

        for (int i = 0; i < KINDS.length; i++) {
            int kind = i;
            Variable inBed = patients[kind];
            Condition welcome = kind == 0 ? _ -> true : welcome(problem, KINDS[kind]);
            Condition admitted = at -> welcome.holds(at) && free.of(at) > 0;
            problem.event(KINDS[kind] + " arrival", _ -> ARRIVALS[kind] * beds / 180)
                    .next(inBed, at -> at.get(inBed) + (admitted.holds(at) ? 1 : 0))
                    .cost(at -> admitted.holds(at) ? 0 : REFUSAL[kind]);
            problem.event(KINDS[kind] + " discharge", at -> at.get(inBed) / STAY[kind])
                    .next(inBed, at -> at.get(inBed) - 1);
        }
    }

    private static Condition welcome(ProblemBuilder problem, String kind) {
        Variable door = problem.action(kind + " door", Points.named("refuse", "admit"));
        problem.policy("open", door, _ -> door.valueOf("admit"));
        return at -> at.is(door, "admit");
    }
}
