package org.bellvec.cli;

import org.bellvec.model.Model;
import org.bellvec.planning.Planner;
import picocli.CommandLine.Command;

@Command(
        name = "solve",
        description = "Find an optimal policy and its values.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Example:", "  bellvec solve examples/inventory.csv --discount 0.95 --out policy.csv"})
final class SolveCommand extends PlanCommand {
    @Override
    Plan prepare(Model model) {
        return (criterion, options) -> Planner.solve(model, criterion, options);
    }
}
