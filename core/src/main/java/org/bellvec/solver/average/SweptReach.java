package org.bellvec.solver.average;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.graph.Graph;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.RandomStream;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.PolicyBackup;

/** Finds where a deterministic policy settles without listing a row: each sweep under it marks the states one step further from a set. */
public final class SweptReach {
    /** The steps after which a walk has likely settled. */
    private static final int WALK = 50_000;

    private final Bellman bellman;
    private final PolicyBackup backup;

    private SweptReach(Bellman bellman, Policy policy) {
        this.bellman = bellman;
        backup = bellman.under(0, policy);
    }

    /** The first state of its recurrent class, if all states are seen to lead to one, and otherwise {@link Graph#NONE}. No episode ends. */
    public static int firstSettledState(Bellman bellman, Policy policy) {
        SweptReach reach = new SweptReach(bellman, policy);
        int settled = 0;
        RandomStream random = new RandomStream(0, "settling", 0);
        Outcome outcome = new Outcome();
        int lowest = bellman.states();
        for (int step = 0; step < WALK; step++) {
            bellman.model().sample(0, settled, policy.action(0, settled), random, outcome);
            settled = outcome.next();
            lowest = step < WALK / 2 ? lowest : Math.min(lowest, settled);
        }
        if (!reach.leadsTo(0, bellman.states(), lowest, lowest + 1)) {
            return Graph.NONE;
        }
        // The class is what that state leads to. The walk has most likely seen its first state, so that guess is tried
        // first.
        int below = 0;
        for (int guess = lowest; below < lowest; guess = (below + lowest + 1) >>> 1) {
            if (reach.leadsTo(settled, settled + 1, 0, guess)) {
                lowest = guess - 1;
            } else {
                below = guess;
            }
        }
        return lowest;
    }

    /** Whether each state of the first range can reach one of the second. */
    private boolean leadsTo(int from, int to, int firstTarget, int endTarget) {
        double[] marks = bellman.newValues();
        double[] chances = bellman.newValues();
        Arrays.fill(marks, firstTarget, endTarget, 1);
        for (boolean grew = true; grew; ) {
            if (IntStream.range(from, to).allMatch(state -> marks[state] > 0)) {
                return true;
            }
            Interrupted.check();
            backup.applyWithoutRewards(marks, chances);
            grew = false;
            for (int state = 0; state < bellman.states(); state++) {
                grew |= chances[state] > 0 && marks[state] == 0;
                marks[state] = chances[state] > 0 ? 1 : marks[state];
            }
        }
        return false;
    }
}
