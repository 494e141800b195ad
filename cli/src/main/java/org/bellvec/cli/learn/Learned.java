package org.bellvec.cli.learn;

import java.util.Map;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.learning.Curve;
import org.bellvec.planning.Solution;

/** What a learner leaves on a model, whether it explored or used a simulator. */
record Learned(Curve curve, Solution evaluation, Solution optimum, Map<String, Double> diagnostics) {
    void describe(String policyTitle, Report report) {
        double errorBound = Math.max(optimum.errorBound(), evaluation.errorBound());
        report.field("finalPolicyValue", evaluation.value())
                .field("optimalValue", optimum.value())
                .field("errorBound", errorBound)
                .field("diagnostics", diagnostics)
                .line(policyTitle, Words.value(evaluation.value()))
                .line("Optimum", Words.value(optimum.value()) + ", both to within " + Words.bound(errorBound));
        if (diagnostics.containsKey("guarantee")) {
            report.line(
                    "Guarantee",
                    "within " + Words.bound(diagnostics.getOrDefault("guarantee", 0.0))
                            + " of the optimum, except with probability "
                            + Words.brief(diagnostics.getOrDefault("delta", 0.0)));
        } else {
            diagnostics.forEach((name, value) -> report.line(Words.title(name), Words.brief(value)));
        }
    }
}
