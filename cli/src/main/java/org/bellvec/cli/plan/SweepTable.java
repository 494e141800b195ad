package org.bellvec.cli.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.bellvec.cli.arguments.ParameterSweep;
import org.bellvec.cli.report.Decimals;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Work;
import org.jspecify.annotations.Nullable;

/** Puts the solutions of a sweep into a row and an object each. It keeps nothing of their models. */
final class SweepTable {
    private record Row(ParameterSweep.Point point, Report report, Map<String, String> cells) {}

    private final PlanCommand command;
    private final ParameterSweep sweep;
    private final List<Row> rows = new ArrayList<>();
    private final Set<String> criteria = new LinkedHashSet<>();
    private final List<Map.Entry<String, Work>> work = new ArrayList<>();
    private @Nullable Kernels kernels;

    SweepTable(PlanCommand command, ParameterSweep sweep) {
        this.command = command;
        this.sweep = sweep;
    }

    static Report newReport(ParameterSweep.Point point) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        point.values().forEach((key, text) -> parameters.put(key, numberOrText(text)));
        return new Report().field("parameters", parameters);
    }

    private static Object numberOrText(String text) {
        String digits = text.replace("_", "");
        if (digits.matches("[+-]?\\d{1,18}")) {
            return Long.valueOf(digits);
        }
        return digits.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?") ? Double.valueOf(digits) : text;
    }

    int size() {
        return rows.size();
    }

    /** The report is the one that the model's own solve has filled in. */
    void add(ParameterSweep.Point point, Model model, Solution solution, Report one) {
        int start = model.start().stateAt(0);
        boolean acts = model.start().size() == 1 && model.actionCount(0, start) > 0;
        int chosen = acts ? solution.policy().action(0, start) : Policy.NO_ACTION;
        String action = chosen == Policy.NO_ACTION ? null : model.actionLabels().name(chosen);
        one.field("startAction", action);
        if (solution.criterion().isAverage()) {
            one.field("bias", model.start().mean(solution::bias));
        }
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put("value", cell(one.fields(), "value", Words::value));
        cells.put("error bound", cell(one.fields(), "errorBound", Words::bound));
        cells.put("policy loss", cell(one.fields(), "policyLossBound", Words::bound));
        if (action != null) {
            boolean certain = solution.policy().probability(0, start, chosen) == 1;
            cells.put("action at the start", action + (certain ? "" : " (likeliest)"));
        }
        for (Map<?, ?> budget : objects(one, "budgets")) {
            cells.put("uses " + budget.get("name"), cell(budget, "use", use -> Decimals.rounded(use, 9, false)));
            cells.put("price of " + budget.get("name"), cell(budget, "shadowPrice", Words::brief));
        }
        for (Map<?, ?> earned : objects(one, "earnings")) {
            cells.put("earns " + earned.get("name"), cell(earned, "value", Words::value));
        }
        rows.add(new Row(point, one, cells));
        criteria.add(solution.criterion().toString());
        kernels = solution.kernels();
        if (command.solver.explain) {
            work.add(Map.entry("Work at " + point.name(), command.work(solution)));
        }
    }

    void addInfeasible(ParameterSweep.Point point) {
        Report one = newReport(point)
                .field("model", point.model())
                .field("value", null)
                .field("errorBound", null)
                .field("converged", false)
                .field("status", "infeasible");
        rows.add(new Row(point, one, Map.of()));
    }

    private static String cell(Map<?, ?> fields, String name, DoubleFunction<String> words) {
        return fields.get(name) instanceof Double number ? words.apply(number) : "";
    }

    private static List<Map<?, ?>> objects(Report one, String field) {
        return one.fields().get(field) instanceof List<?> list
                ? list.stream().<Map<?, ?>>map(object -> (Map<?, ?>) object).toList()
                : List.of();
    }

    void describe(Report report) {
        report.field("model", command.modelName)
                .field("swept", sweep.keys())
                .line(
                        "Model",
                        command.modelName + ": " + Words.count(sweep.points().size(), "model"));
        List<Object> starts = all("start").distinct().toList();
        if (starts.size() == 1) {
            report.line("Start", starts.getFirst().toString());
        }
        criteria.forEach(criterion -> report.line("Criterion", criterion));
        describeNotes(report);
        work.forEach(each -> WorkReport.addLines(each.getKey(), each.getValue(), report));
        if (kernels != null) {
            command.machine.describe(kernels, report);
        }
        SolutionReport.describeTimes(sum("loadSeconds"), sum("solveSeconds"), report);
        if (command.solver.verify) {
            SolutionReport.describeVerdict(holdsForAll("verified"), report);
        }
        report.field("converged", holdsForAll("converged"))
                .field(
                        "solutions",
                        rows.stream().map(row -> row.report.fields()).toList());
        addRows(starts.size() > 1 ? List.of("start", "status") : List.of("status"), report);
    }

    /** One that holds for every model is given once. */
    private void describeNotes(Report report) {
        Map<String, List<String>> places = new LinkedHashMap<>();
        for (Row row : rows) {
            row.report
                    .remarks()
                    .forEach(note ->
                            places.computeIfAbsent(note, _ -> new ArrayList<>()).add(row.point.name()));
        }
        long solved = all("start").count();
        places.forEach((note, names) ->
                report.line("Note", names.size() == solved ? note : "at " + String.join(" and ", names) + ", " + note));
    }

    private void addRows(List<String> lastFields, Report report) {
        List<String> titles = rows.stream()
                .flatMap(row -> row.cells.keySet().stream())
                .distinct()
                .toList();
        report.row(Stream.of(sweep.keys(), titles, lastFields)
                .flatMap(List::stream)
                .toArray(String[]::new));
        for (Row row : rows) {
            List<String> cells = new ArrayList<>(row.point.values().values());
            titles.forEach(title -> cells.add(row.cells.getOrDefault(title, "")));
            lastFields.forEach(
                    field -> cells.add(Objects.toString(row.report.fields().get(field), "")));
            report.row(cells.toArray(String[]::new));
        }
    }

    private Stream<Object> all(String field) {
        return rows.stream()
                .flatMap(row -> Stream.ofNullable(row.report.fields().get(field)));
    }

    private double sum(String field) {
        return all(field).mapToDouble(Double.class::cast).sum();
    }

    private boolean holdsForAll(String field) {
        return all(field).filter(Boolean.TRUE::equals).count() == sweep.points().size();
    }
}
