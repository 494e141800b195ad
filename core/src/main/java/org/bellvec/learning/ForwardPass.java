package org.bellvec.learning;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.CompensatedSum;

/** A policy's value from one state, by pushing probability forward through the states that it reaches. */
final class ForwardPass implements TransitionVisitor {
    private final Model model;
    private final int horizon;
    private final double mostVisits;
    private final Decisions decisions;
    private final double[] arriving;
    private final IntArrayList reached = new IntArrayList();
    private final IntArrayList states = new IntArrayList();
    private final DoubleArrayList masses = new DoubleArrayList();
    private double rowMass;
    private double rowReward;
    private long visits;

    ForwardPass(Model model, int horizon, double mostVisits, Decisions decisions) {
        this.model = model;
        this.horizon = horizon;
        this.mostVisits = mostVisits;
        this.decisions = decisions;
        arriving = new double[model.states()];
    }

    /** Records the choices that it used. Returns NaN, and is of no further use, if it needs too many visits. */
    double value(int start, Policy policy) {
        CompensatedSum value = new CompensatedSum();
        decisions.clear();
        visits = 0;
        advance();
        reached.add(start);
        arriving[start] = 1;
        for (int step = 0; step < horizon && !reached.isEmpty(); step++) {
            advance();
            for (int i = 0; i < states.size(); i++) {
                int choice = decisions.size();
                decisions.record(step, states.getInt(i), policy);
                for (; choice < decisions.size(); choice++) {
                    rowMass = masses.getDouble(i) * decisions.chance(choice);
                    rowReward = 0;
                    model.forEachTransition(step, states.getInt(i), decisions.action(choice), this);
                    value.add(rowMass * rowReward);
                }
                if ((double) visits > mostVisits) {
                    return Double.NaN;
                }
            }
        }
        return value.value();
    }

    private void advance() {
        states.clear();
        masses.clear();
        for (int i = 0; i < reached.size(); i++) {
            int state = reached.getInt(i);
            states.add(state);
            masses.add(arriving[state]);
            arriving[state] = 0;
        }
        reached.clear();
    }

    @Override
    public void visit(int next, double probability, double reward, boolean done) {
        visits++;
        rowReward += probability * reward;
        double mass = rowMass * probability;
        if (!done && mass > 0) {
            if (arriving[next] == 0) {
                reached.add(next);
            }
            arriving[next] += mass;
        }
    }
}
