package org.bellvec.cli.plan;

import java.io.IOException;
import java.util.List;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.arguments.CriterionArguments;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that asks about one model under a criterion. */
abstract class CriterionCommand extends BellvecCommand {
    @Parameters(paramLabel = "MODEL", description = ModelArguments.DESCRIPTION)
    String modelName = "";

    @Mixin
    ModelArguments modelArguments = new ModelArguments();

    @Mixin
    CriterionArguments criterionArguments = new CriterionArguments();

    /** Checks the criterion before the model is read, and tells the loader what it needs. */
    final void prepareCriterion() throws IOException {
        criterionArguments.checkAndPrepare(modelArguments.discount(modelName), modelArguments);
    }

    /** One for each discount, or else the only one. */
    final List<Criterion> criteria(Model model) {
        return criteria(modelName, model);
    }

    final List<Criterion> criteria(String name, Model model) {
        return criterionArguments.criteria(name, model, modelArguments, exchange);
    }

    final SolveOptions optionsWithin(@Nullable Double tolerance) {
        SolveOptions options = SolverArguments.defaults(machine, modelArguments);
        return tolerance == null ? options : options.withTolerance(tolerance);
    }
}
