package org.bellvec.planning.tree;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.model.StartDistribution;
import org.bellvec.planning.recipe.Occupancies;
import org.bellvec.planning.recipe.Query;
import org.bellvec.solver.driver.Resources;

/** Finds where a policy goes: by its occupancy if the policy's rows are few, and otherwise by simulation. */
final class VisitCounter {
    /** The share of the episodes that start in any state. Without them, rules would be arbitrary off the usual paths. */
    static final double ELSEWHERE = 0.05;

    /** The share that is spread evenly, for states that count nothing in the long run. */
    private static final double EVEN = 1e-4;

    private static final int EVEN_DRAWS = 1 << 13;
    private static final double MOST_LISTED = 1 << 20;
    private static final int SIMULATED_STEPS = 1 << 19;
    private static final int LONGEST_EPISODE = 1 << 15;

    private final Model model;
    private final Query criterion;
    private final Resources resources;
    private final RandomGenerator random;
    private final int steps;
    private final boolean exact;
    private final StartDistribution anywhere;

    VisitCounter(Model model, Query criterion, double rowLength, Resources resources, RandomGenerator random) {
        this.model = model;
        this.criterion = criterion;
        this.resources = resources;
        this.random = random;
        steps = criterion.horizon().orElse(1);
        exact = rowLength * model.states() * steps <= MOST_LISTED;
        double[] even = new double[model.states()];
        Arrays.fill(even, 1.0 / even.length);
        anywhere = StartDistribution.of(even);
    }

    Visits of(Policy policy) {
        Visits even = new Visits();
        for (int draw = 0; draw < EVEN_DRAWS; draw++) {
            count(even, random.nextInt(steps), random.nextInt(model.states()), 1);
        }
        return new Visits()
                .add(1 - ELSEWHERE, from(model.start(), policy))
                .add(ELSEWHERE, from(anywhere, policy))
                .add(EVEN, even);
    }

    private Visits from(StartDistribution start, Policy policy) {
        return exact ? occupancy(start, policy) : simulate(start, policy);
    }

    private Visits occupancy(StartDistribution start, Policy policy) {
        double[][] weights = Occupancies.of(model.withStart(start), criterion, policy, resources)
                .byStep();
        Visits visits = new Visits();
        for (int step = 0; step < steps; step++) {
            for (int state = 0; state < model.states(); state++) {
                count(visits, step, state, weights[step][state]);
            }
        }
        return visits;
    }

    private Visits simulate(StartDistribution start, Policy policy) {
        double rate = model.uniformRate().orElse(1);
        double discount = criterion.discount() * rate / (rate + criterion.discountRate());
        boolean finite = criterion.horizon().isPresent();
        int length = finite ? steps : (int) Math.min(LONGEST_EPISODE, 5 / (1 - discount));
        Visits visits = new Visits();
        Outcome outcome = new Outcome();
        for (int played = 0; played < SIMULATED_STEPS; played++) {
            int state = start.sample(random);
            double weight = 1;
            for (int time = 0; time < length && acts(finite ? time : 0, state); time++, played++) {
                resources.checkInterrupt();
                int step = finite ? time : 0;
                // The average forgets how an episode began.
                visits.add(step, state, criterion.isAverage() ? time + 1 : weight);
                model.sample(step, state, policy.action(step, state), random, outcome);
                if (outcome.done()) {
                    break;
                }
                state = outcome.next();
                weight *= discount;
            }
        }
        return visits;
    }

    private void count(Visits visits, int step, int state, double weight) {
        if (acts(step, state)) {
            visits.add(step, state, weight);
        }
    }

    private boolean acts(int step, int state) {
        return model.actionCount(step, state) > 0 && !criterion.stopsIn(state);
    }
}
