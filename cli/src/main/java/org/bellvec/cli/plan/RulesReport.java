package org.bellvec.cli.plan;

import java.util.List;
import java.util.Map;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.bellvec.planning.PolicyTree;
import org.bellvec.planning.PolicyTree.Condition;
import org.bellvec.planning.PolicyTree.Rule;
import org.bellvec.planning.Solution;
import org.jspecify.annotations.Nullable;

/** Puts a tree's rules and their loss into words and fields. */
final class RulesReport {
    private static final int LOSS_DIGITS = 4;

    private RulesReport() {}

    static void describe(Model model, PolicyTree tree, Report report) {
        Solution optimum = tree.optimum();
        Solution rules = tree.evaluation();
        List<Map<String, @Nullable Object>> objects =
                tree.rules().stream().map(rule -> fields(model, rule)).toList();
        report.field("value", rules.value())
                .field("errorBound", rules.errorBound())
                .field("optimalValue", optimum.value())
                .field("optimalErrorBound", optimum.errorBound())
                .field("lossBound", tree.lossBound())
                .field("worstLossBound", tree.worstLossBound())
                .field("worstState", model.stateLabels().name(tree.worstState()))
                .field("converged", optimum.converged() && rules.converged())
                .field("rules", objects)
                .field("substitute", tree.substitute())
                .field("notes", optimum.notes())
                .line("Criterion", optimum.criterion().toString())
                .line(
                        "Value",
                        Words.value(rules.value()) + " by the rules, and " + Words.value(optimum.value()) + " at best")
                .line("Loss", "at most " + Words.bound(tree.lossBound(), LOSS_DIGITS) + " from the start, proven")
                .line(
                        "Worst loss",
                        "at most " + Words.bound(tree.worstLossBound(), LOSS_DIGITS)
                                + " from any state, and largest from "
                                + model.stateLabels().describe(tree.worstState()));
        if (!tree.rules().stream().allMatch(Rule::alwaysAllowed)) {
            report.caution("Substitute", "where a rule's action is not allowed, take " + tree.substitute());
        }
        optimum.notes().forEach(note -> report.line("Note", note));
        tree.rules().forEach(rule -> report.row(rule.toString()));
    }

    private static Map<String, @Nullable Object> fields(Model model, Rule rule) {
        return new Report()
                .field("text", rule.toString())
                .field(
                        "conditions",
                        rule.conditions().stream().map(RulesReport::fields).toList())
                .field("action", model.actionLabels().name(rule.action()))
                .field("alwaysAllowed", rule.alwaysAllowed())
                .fields();
    }

    private static Map<String, @Nullable Object> fields(Condition condition) {
        return new Report()
                .field("part", condition.part())
                .field("relation", Words.of(condition.relation()))
                .field("values", condition.values())
                .fields();
    }
}
