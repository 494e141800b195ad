package org.bellvec.cli;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.bellvec.bounds.Bound;
import org.bellvec.bounds.Bounds;
import org.bellvec.cli.report.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user knows about the samples, and the bounds that follow from it. */
final class BoundFacts {
    static final List<String> NAMES = List.of(
            "markov",
            "chebyshev",
            "chernoff",
            "sub-gaussian",
            "hoeffding",
            "bernstein",
            "azuma",
            "finite-class",
            "grid-cover",
            "total-variation");

    @Option(
            names = "--range",
            order = 10,
            paramLabel = "W",
            description = "Samples lie in an interval of length W. Default: 1, unless --sigma is given.")
    @Nullable
    Double range;

    @Option(
            names = "--mean",
            order = 11,
            paramLabel = "M",
            description = "Their mean, with the interval starting at 0.")
    @Nullable
    Double mean;

    @Option(names = "--variance", order = 12, paramLabel = "V", description = "A bound on their variance.")
    @Nullable
    Double variance;

    @Option(
            names = "--sigma",
            order = 13,
            paramLabel = "S",
            description = "They are S-sub-Gaussian, as a Gaussian of deviation S is.")
    @Nullable
    Double sigma;

    @Option(names = "--deviation", order = 14, paramLabel = "R", description = "None is further than R from its mean.")
    @Nullable
    Double deviation;

    @Option(names = "--functions", order = 15, paramLabel = "F", description = "Cover F functions into [0,1] at once.")
    @Nullable
    Double functions;

    @Option(
            names = "--points",
            order = 16,
            paramLabel = "S",
            description = "Cover all functions from S points into [0,1].")
    @Nullable
    Long points;

    @Option(
            names = "--grid",
            order = 17,
            paramLabel = "G",
            description = "The spacing for grid-cover. Default: 0.01, or a quarter of --epsilon.")
    @Nullable
    Double grid;

    private final Map<String, Bound> bounds = new LinkedHashMap<>();
    private final Map<String, String> assumptions = new HashMap<>();

    /** The bounds that the facts allow, by name. A class of functions leaves out those for one mean. */
    Map<String, Bound> applicable(@Nullable Double epsilon) {
        if (functions == null && points == null) {
            addForOneMean();
        } else if (Stream.of(range, mean, variance, sigma, deviation).anyMatch(Objects::nonNull)) {
            throw new IllegalArgumentException(
                    "--functions and --points are for values in [0,1], and take no other facts");
        }
        if (functions != null) {
            add("finite-class", Bounds.finiteClass(functions), Words.value(functions) + " functions into [0,1]");
        }
        if (points != null) {
            double spacing = grid != null ? grid : epsilon != null ? epsilon / 4 : 0.01;
            String all = "all functions from " + Words.count(points, "point") + " into [0,1]";
            add("grid-cover", Bounds.gridCover(points, spacing), all + ", grid " + Words.brief(spacing));
            add("total-variation", Bounds.totalVariation(points), all);
        }
        return bounds;
    }

    private void addForOneMean() {
        boolean bounded = range != null || deviation != null || sigma == null;
        double width = range != null ? range : deviation != null ? 2 * deviation : 1;
        double spread = sigma != null ? sigma : Bounds.sigmaOfRange(width);
        double known = variance != null ? variance : spread * spread;
        if (mean != null) {
            add("markov", Bounds.markov(mean), "never negative, mean " + Words.brief(mean));
        }
        add("chebyshev", Bounds.chebyshev(known), "variance at most " + Words.brief(known));
        if (mean != null && bounded && width == 1 && mean > 0 && mean < 1) {
            add("chernoff", Bounds.bernoulli(mean), "independent, in [0,1], mean " + Words.brief(mean));
        } else if (sigma != null) {
            add("chernoff", Bounds.subGaussian(sigma), "independent, Gaussian, sigma " + Words.brief(sigma));
        }
        add("sub-gaussian", Bounds.subGaussian(spread), "independent, sigma " + Words.brief(spread));
        if (bounded) {
            double furthest = deviation != null ? deviation : width;
            String within = "within " + Words.brief(furthest) + " of the mean";
            add("hoeffding", Bounds.hoeffding(width), "independent, range " + Words.brief(width));
            add(
                    "bernstein",
                    Bounds.bernstein(known, furthest),
                    "independent, variance at most " + Words.brief(known) + ", " + within);
            add("azuma", Bounds.azuma(furthest), "martingale differences, " + within);
        }
    }

    private void add(String name, Bound bound, String assumes) {
        bounds.put(name, bound);
        assumptions.put(name, assumes);
    }

    String assumes(String name) {
        return assumptions.getOrDefault(name, "");
    }

    static String needs(String name) {
        return switch (name) {
            case "markov" -> "--mean";
            case "chernoff" -> "--mean between 0 and 1, or --sigma";
            case "finite-class" -> "--functions";
            case "grid-cover", "total-variation" -> "--points";
            default -> "--range, and neither --functions nor --points";
        };
    }
}
