package org.bellvec.backup;

import java.util.OptionalInt;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;

/** A model with another's states, actions and start. Its rows may mean something else, so by default it shows none of that one's storage. */
public abstract class DerivedModel implements Model {
    protected final Model model;

    protected DerivedModel(Model model) {
        this.model = model;
    }

    @Override
    public int states() {
        return model.states();
    }

    @Override
    public int actions() {
        return model.actions();
    }

    @Override
    public OptionalInt steps() {
        return model.steps();
    }

    @Override
    public int actionCount(int step, int state) {
        return model.actionCount(step, state);
    }

    @Override
    public int action(int step, int state, int index) {
        return model.action(step, state, index);
    }

    @Override
    public int indexOfAction(int step, int state, int action) {
        return model.indexOfAction(step, state, action);
    }

    @Override
    public Labels stateLabels() {
        return model.stateLabels();
    }

    @Override
    public Labels actionLabels() {
        return model.actionLabels();
    }

    @Override
    public StartDistribution start() {
        return model.start();
    }
}
