package org.bellvec.backup;

import java.util.List;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;

/** A view of a model, with operators that were made for it. */
public class OperatedModel extends DerivedModel implements OperatorSource {
    private final List<? extends Operator> operators;

    /** There is one operator for each step that will be used. */
    public OperatedModel(Model view, List<? extends Operator> operators) {
        super(view);
        this.operators = operators;
    }

    @Override
    public Operator operator(int step) {
        return operators.get(step);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        model.forEachTransition(step, state, action, visitor);
    }

    @Override
    public double reward(int step, int state, int action) {
        return model.reward(step, state, action);
    }

    @Override
    public ModelSummary summary() {
        return model.summary();
    }
}
