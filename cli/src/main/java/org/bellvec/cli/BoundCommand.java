package org.bellvec.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.bellvec.bounds.Bound;
import org.bellvec.bounds.Bounds;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bound",
        description =
                "Give two of --epsilon, --delta and --samples, and get the third from each concentration bound that applies to a mean.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  bellvec bound --epsilon 0.01 --delta 0.05 --variance 0.02",
            "  bellvec bound hoeffding --samples 1000 --delta 0.05",
            "  bellvec bound regret-to-samples --constant 30 --exponent 0.5 --epsilon 0.1"
        })
final class BoundCommand extends BellvecCommand {
    private static final String TO_SAMPLES = "regret-to-samples";
    private static final String TO_REGRET = "samples-to-regret";

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description =
                    "all (default), markov, chebyshev, chernoff, sub-gaussian, hoeffding, bernstein, azuma, finite-class, grid-cover, total-variation, regret-to-samples or samples-to-regret.")
    String name = "all";

    @Option(
            names = "--epsilon",
            order = 0,
            paramLabel = "E",
            description = "How far the sample mean is from the true one.")
    @Nullable
    Double epsilon;

    @Option(
            names = "--delta",
            order = 1,
            paramLabel = "D",
            description = "The probability of being that far or further.")
    @Nullable
    Double delta;

    @Option(
            names = {"--samples", "-n"},
            order = 2,
            paramLabel = "N",
            description = "The number of samples.")
    @Nullable
    Long samples;

    @Option(
            names = "--one-sided",
            order = 3,
            description = "Count only a mean that is too high. Markov's bound always does.")
    boolean oneSided;

    @Mixin
    BoundFacts facts = new BoundFacts();

    @Option(
            names = "--constant",
            order = 20,
            paramLabel = "C",
            description = "For the conversions: regret C*T^(1-X), or C/E^X samples.")
    @Nullable
    Double constant;

    @Option(names = "--exponent", order = 21, paramLabel = "X", description = "See --constant.")
    @Nullable
    Double exponent;

    @Option(names = "--episodes", order = 22, paramLabel = "T", description = "For samples-to-regret.")
    @Nullable
    Long episodes;

    @Override
    public int run(Report report, Progress progress) {
        String wanted = name.toLowerCase(Locale.ROOT).replace('_', '-');
        if (wanted.equals(TO_SAMPLES) || wanted.equals(TO_REGRET)) {
            convert(wanted, report);
        } else if (wanted.equals("all") || BoundFacts.NAMES.contains(wanted)) {
            compare(wanted, report);
        } else {
            throw new IllegalArgumentException("there is no bound '" + name + "'. There are: all, "
                    + String.join(", ", BoundFacts.NAMES) + ", " + TO_SAMPLES + ", " + TO_REGRET);
        }
        return 0;
    }

    private void convert(String wanted, Report report) {
        if (constant != null && exponent != null && wanted.equals(TO_SAMPLES) && epsilon != null) {
            double needed = Math.ceil(Bounds.regretToSamples(constant, exponent, epsilon));
            report.field("episodes", needed)
                    .line(
                            "Episodes",
                            Words.value(needed) + " make a uniformly drawn past policy " + Words.value(epsilon)
                                    + "-optimal in expectation");
        } else if (constant != null && exponent != null && wanted.equals(TO_REGRET) && episodes != null) {
            double regret = Bounds.samplesToRegret(constant, exponent, episodes);
            report.field("regret", regret).line("Regret", Words.value(regret) + " from exploring and then committing");
        } else {
            throw new IllegalArgumentException(wanted + " needs --constant, --exponent and "
                    + (wanted.equals(TO_SAMPLES) ? "--epsilon" : "--episodes"));
        }
    }

    private void compare(String wanted, Report report) {
        if (Stream.of(epsilon, delta, samples).filter(Objects::nonNull).count() != 2) {
            throw new IllegalArgumentException("give two of --epsilon, --delta and --samples");
        }
        Map<String, Bound> bounds = facts.applicable(epsilon);
        if (!wanted.equals("all") && !bounds.containsKey(wanted)) {
            throw new IllegalArgumentException(wanted + " needs " + BoundFacts.needs(wanted));
        }
        String asked = samples == null ? "samples" : epsilon == null ? "epsilon" : "delta";
        report.field("epsilon", epsilon)
                .field("delta", delta)
                .field("samples", samples)
                .row("bound", asked, "sides", "assumes");
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        bounds.forEach((each, bound) -> {
            if (wanted.equals("all") || wanted.equals(each)) {
                boolean twoSided = !oneSided && !each.equals("markov");
                Number answer = answer(twoSided ? bound.twoSided() : bound);
                Map<String, @Nullable Object> row = new LinkedHashMap<>();
                row.put("name", each);
                row.put(asked, answer);
                row.put("twoSided", twoSided);
                row.put("assumes", facts.assumes(each));
                rows.add(row);
                report.row(each, shown(answer), twoSided ? "two" : "one", facts.assumes(each));
                if (wanted.equals(each)) {
                    report.field(asked, answer);
                }
            }
        });
        report.field("bounds", rows);
    }

    private Number answer(Bound bound) {
        if (samples != null) {
            return epsilon == null
                    ? bound.radius(samples, Objects.requireNonNull(delta))
                    : bound.tail(samples, epsilon);
        }
        OptionalLong enough = bound.samples(Objects.requireNonNull(epsilon), Objects.requireNonNull(delta));
        return enough.isPresent() ? (Number) enough.getAsLong() : (Number) Double.POSITIVE_INFINITY;
    }

    private static String shown(Number answer) {
        if (answer instanceof Long count) {
            return String.format(Locale.ROOT, "%,d", count);
        }
        return Double.isFinite(answer.doubleValue()) ? Words.bound(answer.doubleValue(), 5) : "none is enough";
    }
}
