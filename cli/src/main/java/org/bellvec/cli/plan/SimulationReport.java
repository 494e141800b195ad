package org.bellvec.cli.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Simulation;
import org.jspecify.annotations.Nullable;

/** Puts a simulation into words and fields. */
final class SimulationReport {
    private static final List<Integer> PERCENTS = List.of(1, 5, 25, 50, 75, 95, 99);
    private static final double WORST_SHARE = 0.05;
    private static final int LONGEST_BAR = 40;

    private SimulationReport() {}

    static void describe(Simulation simulation, Criterion criterion, long seed, int bins, Report report) {
        boolean inTime = simulation.duration().isPresent();
        double mean = simulation.mean();
        double margin = simulation.margin();
        Map<String, Double> quantiles = new LinkedHashMap<>();
        PERCENTS.forEach(
                percent -> quantiles.put(Double.toString(percent / 100.0), simulation.quantile(percent / 100.0)));
        report.field("mean", mean)
                .field("low", mean - margin)
                .field("high", mean + margin)
                .field("errorBound", simulation.errorBound())
                .field("standardDeviation", simulation.standardDeviation())
                .field("lowest", simulation.quantile(0))
                .field("highest", simulation.quantile(1))
                .field("quantiles", quantiles)
                .field("worstMean", simulation.worstMean(WORST_SHARE))
                .field("episodes", simulation.episodes())
                .field("cutEpisodes", simulation.cutEpisodes())
                .field("horizon", inTime ? null : simulation.horizon())
                .field("duration", inTime ? simulation.duration().getAsDouble() : null)
                .field("steps", simulation.steps())
                .field("seed", seed)
                .line("Criterion", criterion.toString())
                .line(
                        "Episodes",
                        Words.count(simulation.episodes(), "episode") + " from seed " + seed + ", "
                                + endings(simulation))
                .line(
                        "Mean",
                        Words.brief(mean) + ", 95% interval " + Words.brief(mean - margin) + " to "
                                + Words.brief(mean + margin))
                .line(
                        "Error bound",
                        Words.bound(simulation.errorBound()) + ", proven with 95% confidence for any distribution")
                .line(
                        "Spread",
                        Words.brief(simulation.quantile(0)) + " to " + Words.brief(simulation.quantile(1))
                                + ", standard deviation " + Words.brief(simulation.standardDeviation()))
                .line(
                        "Quantiles",
                        PERCENTS.stream()
                                .map(percent -> percent + "%: " + Words.rough(simulation.quantile(percent / 100.0)))
                                .collect(Collectors.joining(", ")))
                .line("Worst 5%", Words.brief(simulation.worstMean(WORST_SHARE)) + " on average");
        showHistogram(simulation.binEdges(bins), simulation.histogram(bins), report);
    }

    static void remarkOnCuts(Simulation simulation, Report report) {
        if (simulation.cutEpisodes() > 0) {
            report.remark("the returns are not whole totals: " + endings(simulation) + ". Raise "
                    + (simulation.duration().isPresent() ? "--duration" : "--horizon"));
        }
    }

    private static String endings(Simulation simulation) {
        int cut = simulation.cutEpisodes();
        return (cut == 0 ? "none" : cut == simulation.episodes() ? "all" : Integer.toString(cut)) + " cut after "
                + (simulation.duration().isPresent()
                        ? "a time of " + Words.brief(simulation.duration().getAsDouble())
                        : Words.count(simulation.horizon(), "step"));
    }

    private static void showHistogram(double[] edges, int[] counts, Report report) {
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        long most = IntStream.of(counts).max().orElseThrow();
        report.row("from", "to", "episodes", "");
        for (int bin = 0; bin < counts.length; bin++) {
            objects.add(new Report()
                    .field("from", edges[bin])
                    .field("to", edges[bin + 1])
                    .field("episodes", counts[bin])
                    .fields());
            report.row(
                    Words.brief(edges[bin]),
                    Words.brief(edges[bin + 1]),
                    Integer.toString(counts[bin]),
                    "#".repeat((int) Math.ceilDiv((long) LONGEST_BAR * counts[bin], most)));
        }
        report.field("histogram", objects);
    }
}
