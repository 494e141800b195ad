package org.bellvec.cli.learn;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bellvec.cli.plot.Plot;
import org.bellvec.common.Parameters;
import org.bellvec.study.Entry;
import org.bellvec.study.RunRecord;
import org.bellvec.study.Score;
import org.bellvec.study.StudyResult;

/** The pictures of a study. Their files are numbered, so no name of the user's becomes part of a path. */
final class StudyPlots {
    /** The model is empty for a picture of the whole study. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Picture(String model, String file, String caption, byte[] png) {}

    private final StudyResult result;
    private final List<String> agents;
    private final List<Picture> pictures = new ArrayList<>();

    private StudyPlots(StudyResult result) {
        this.result = result;
        agents = result.entries().stream().map(Entry::agent).distinct().toList();
    }

    static List<Picture> of(StudyResult result) throws IOException {
        StudyPlots plots = new StudyPlots(result);
        for (String model : result.models()) {
            if (result.ranking(model).getFirst().score() == Score.ERROR_BOUND) {
                plots.addTimes(model);
            } else if (result.ranking(model).getFirst().score() == Score.FINAL_RETURN) {
                plots.addReturns(model);
            } else {
                plots.addCurves(model, false);
                plots.addCurves(model, true);
            }
        }
        plots.addSweep("models", Entry::model, Entry::agent);
        plots.addSweep("agents", Entry::agent, Entry::model);
        return plots.pictures;
    }

    private void add(Plot plot, String model, String file, String caption) throws IOException {
        if (!plot.isEmpty()) {
            pictures.add(new Picture(
                    model,
                    (model.isEmpty() ? "" : "model-" + (result.models().indexOf(model) + 1) + "-") + file + ".png",
                    caption,
                    plot.png()));
        }
    }

    /** A bound can be thousands of times the regret, so only the log axes show it. */
    private void addCurves(String model, boolean log) throws IOException {
        Score score = result.ranking(model).getFirst().score();
        Plot plot = new Plot(model, score.unit(), score.toString(), log, log);
        for (Entry entry : result.ranking(model).reversed()) {
            plot.line(entry.agent(), agents.indexOf(entry.agent()), Plot.reals(entry.counts()), entry.curve());
            List<RunRecord.Point> bound = log ? entry.bound() : List.of();
            plot.line(
                    (StudyText.hasVacuousBound(entry) ? "vacuous bound for " : "bound for ") + entry.agent(),
                    agents.indexOf(entry.agent()),
                    true,
                    bound.stream().mapToDouble(RunRecord.Point::count).toArray(),
                    bound.stream().mapToDouble(RunRecord.Point::value).toArray());
        }
        add(
                plot,
                model,
                log ? "log" : "linear",
                "Mean " + score.toString() + " with pointwise 95% bands"
                        + (log
                                ? ", on log-log axes, which leave out values of 0. A dotted line is a theoretical bound."
                                : "."));
    }

    private void addReturns(String model) throws IOException {
        Plot plot = new Plot(model, "episodes", "return", false, false);
        for (Entry entry : result.ranking(model).reversed()) {
            plot.line(entry.agent(), agents.indexOf(entry.agent()), Plot.reals(entry.counts()), entry.curve());
        }
        add(
                plot,
                model,
                "linear",
                "Mean return while learning, with pointwise 95% bands. The last point is the final policy's.");
    }

    private void addTimes(String model) throws IOException {
        Plot plot = new Plot(model, "seconds", "proven error", false, true);
        result.ranking(model)
                .forEach(entry -> plot.line(
                        entry.agent(),
                        agents.indexOf(entry.agent()),
                        false,
                        new double[] {entry.seconds()},
                        new double[] {entry.mean().estimate()}));
        add(plot, model, "time", "Proven error against the median time on one thread.");
    }

    /** The final score against a key, if the names differ in that one number alone. */
    private void addSweep(String file, Function<Entry, String> swept, Function<Entry, String> fixed)
            throws IOException {
        List<String> names = result.entries().stream().map(swept).distinct().toList();
        Optional<String> found = sweptKey(names);
        if (found.isEmpty()) {
            return;
        }
        String key = found.get();
        ToDoubleFunction<Entry> position =
                entry -> Parameters.parse(swept.apply(entry)).number(key, 0);
        var xs = result.entries().stream().mapToDouble(position).summaryStatistics();
        var ys = result.entries().stream()
                .mapToDouble(entry -> entry.mean().estimate())
                .summaryStatistics();
        String score = result.entries().getFirst().score().toString();
        Plot plot = new Plot(
                "Final " + score + " against " + key,
                key,
                score,
                xs.getMin() > 0 && xs.getMax() >= 30 * xs.getMin(),
                ys.getMin() > 0 && ys.getMax() >= 30 * ys.getMin());
        List<String> lines = result.entries().stream().map(fixed).distinct().toList();
        for (String line : lines) {
            List<Entry> entries = result.entries().stream()
                    .filter(entry -> fixed.apply(entry).equals(line))
                    .sorted(Comparator.comparingDouble(position))
                    .toList();
            plot.line(
                    line,
                    lines.indexOf(line),
                    entries.stream().mapToDouble(position).toArray(),
                    entries.stream().map(Entry::mean).toList());
        }
        add(plot, "", "sweep-" + file, "Mean final " + score + " against " + key + ", with 95% bands.");
    }

    private static Optional<String> sweptKey(List<String> names) {
        if (names.size() < 2) {
            return Optional.empty();
        }
        for (Matcher setting = Pattern.compile("([a-z-]+)=").matcher(names.getFirst()); setting.find(); ) {
            Pattern number =
                    Pattern.compile("(?<=[:,]" + setting.group() + ")\\d+(\\.\\d+)?([eE][+-]?\\d{1,2})?(?=,|$)");
            if (names.stream()
                            .map(name -> number.matcher(name).replaceFirst(""))
                            .distinct()
                            .count()
                    == 1) {
                return Optional.of(setting.group(1));
            }
        }
        return Optional.empty();
    }
}
