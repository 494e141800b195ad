package org.bellvec.cli.startup;

import java.util.List;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.cli.arguments.ProblemFile;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.SolveOptions;
import org.bellvec.structured.StructuredProblem;

/**
 * Solves small models on a spare core while the arguments are parsed and the user's model loads. The first links the
 * solver's classes. The others get the vector kernels compiled, which until then run some forty times slower.
 */
public final class WarmUp {
    /** One for each layout. */
    private static final List<String> MODELS =
            List.of("grid:size=56", "garnet:states=400,actions=3,branching=4", "dense:states=64,actions=4");

    private static final int ROUNDS = 30;

    /** Loading and its own compilation fill this many, and kernels that the model may not need would only delay them. */
    private static final int BUSY_CORES = 2;

    private static volatile boolean stopped;

    private WarmUp() {}

    public static void start() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Thread.ofPlatform().daemon().name("bellvec-warm-up").start(WarmUp::run);
        }
    }

    /** A structured problem runs other kernels, and needs the compiler for its own formulas. */
    public static void stopIfStructured(String model) {
        if (ProblemFile.isNamedBy(model)
                || BuiltIns.ALL.stream()
                        .anyMatch(family -> family instanceof StructuredProblem && model.startsWith(family.name()))) {
            stop();
        }
    }

    public static void stop() {
        stopped = true;
    }

    /** Solving it loads and links the Vector API. The catalog would first search every JAR for providers. */
    private static Model tiny() {
        return ModelBuilder.streaming(2, 1)
                .transition(0, 0, 1, 1, 1)
                .transition(1, 0, 0, 1)
                .build();
    }

    private static void run() {
        Kernels.lanes();
        SolveOptions options = SolveOptions.defaults()
                .withThreads(1)
                .withMaxIterations(4)
                .withProgress((_, _) -> {
                    if (stopped) {
                        Thread.currentThread().interrupt();
                    }
                });
        Criterion criterion = Criterion.discounted(0.99);
        try (Model model = tiny()) {
            Planner.solve(model, criterion, options);
        }
        if (Runtime.getRuntime().availableProcessors() > BUSY_CORES) {
            compileKernels(criterion, options);
        }
    }

    private static void compileKernels(Criterion criterion, SolveOptions options) {
        List<Model> models =
                MODELS.stream().takeWhile(_ -> !stopped).map(Catalog::create).toList();
        for (int round = 0; round < ROUNDS && !stopped; round++) {
            for (Model model : models) {
                Planner.solve(model, criterion, options);
                Planner.solve(model, Criterion.finiteHorizon(4), options);
            }
        }
    }
}
