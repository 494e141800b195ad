package org.bellvec.structured;

import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.model.Compilation;

/** A problem that states itself to a {@link ProblemBuilder}. The command line runs a source file that holds one. */
@FunctionalInterface
public interface StructuredProblem {
    /** Declares the state, the actions, the shocks and the formulas. */
    void define(ProblemBuilder problem);

    /** As {@link #toModel(Parameters, ModelOptions)}, with the problem's own parameters and the default options. */
    default Model toModel() {
        return toModel(Parameters.parse("problem"), ModelOptions.defaults());
    }

    /**
     * Checks the formulas at every allowed state and action, and makes the model. States and actions are numbered with their
     * first part changing fastest.
     *
     * @throws org.bellvec.model.InvalidModelException naming the state, action and shock at which a formula fails
     * @throws IllegalArgumentException if the definition is incomplete, or does not ask for one of the parameters
     * @throws org.bellvec.common.MemoryLimitException if the model cannot fit
     */
    default Model toModel(Parameters parameters, ModelOptions options) {
        ProblemBuilder builder = new ProblemBuilder(parameters);
        define(builder);
        Definition definition = builder.finish();
        Probe.findInputs(definition);
        return Compilation.toModel(definition, options);
    }
}
