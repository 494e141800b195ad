package org.bellvec.cli.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.bellvec.planning.Solution;
import org.jspecify.annotations.Nullable;

/** Puts the solutions for several discounts into a row and an object each. */
final class SolutionTable {
    private SolutionTable() {}

    static void describe(String modelName, Model model, List<Solution> solutions, boolean explain, Report report) {
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        solutions.stream().flatMap(each -> each.notes().stream()).distinct().forEach(note -> report.line("Note", note));
        report.row("discount", "value", "error bound", "policy loss", "status");
        for (Solution solution : solutions) {
            Report one = new Report().field("discount", solution.criterion().discount());
            ModelReport.describe(modelName, model, one);
            SolutionReport.describe(solution, one);
            if (explain) {
                WorkReport.addFields(solution.work(), one);
                WorkReport.addLines("Work at " + solution.criterion().discount(), solution.work(), report);
            }
            objects.add(one.field("kernels", Words.of(solution.kernels())).fields());
            report.row(
                    Double.toString(solution.criterion().discount()),
                    Words.value(solution.value()),
                    Words.bound(solution.errorBound()),
                    Words.bound(solution.policyLossBound()),
                    Words.of(solution.status()));
        }
        report.field("converged", solutions.stream().allMatch(Solution::converged))
                .field("solutions", objects);
    }
}
