package org.bellvec.structured;

import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Loop;
import org.bellvec.structured.definition.Rule;

/** The code that {@link Loops} copies. Once the formula is inlined, its situation lives in registers. */
final class InlinedLoop implements Loop {
    private final Object function;
    private final boolean isCondition;

    InlinedLoop(Object function, boolean isCondition) {
        this.function = function;
        this.isCondition = isCondition;
    }

    @Override
    public double at(Situation at) {
        return isCondition ? (((Condition) function).holds(at) ? 1 : 0) : ((Formula) function).of(at);
    }

    @Override
    public void run(Situation columns, int from, int to, double[] out) {
        Situation at = new Situation(columns);
        if (isCondition) {
            for (at.row = from; at.row < to; at.row++) {
                out[at.row] = at(at);
            }
            return;
        }
        Formula formula = (Formula) function;
        for (int row = from; row < to; row++) {
            at.row = row;
            out[row] = formula.of(at);
        }
    }

    @Override
    public int skip(Situation columns, int from, int to, boolean verdict) {
        Situation at = new Situation(columns);
        Condition condition = (Condition) function;
        int row = from;
        // Two loops, so that each compiles to a comparison and a jump.
        if (verdict) {
            for (; row < to; row++) {
                at.row = row;
                if (!condition.holds(at)) {
                    break;
                }
            }
        } else {
            for (; row < to; row++) {
                at.row = row;
                if (condition.holds(at)) {
                    break;
                }
            }
        }
        return row;
    }

    @Override
    public Situation view(Definition definition, Rule rule, double[][] columns) {
        return new Situation(definition, rule, columns);
    }
}
