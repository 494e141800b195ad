package org.bellvec.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Method;
import org.bellvec.planning.Planner;
import org.bellvec.planning.SolveOptions;

/**
 * Runs bellvec and its peers on the same models, one at a time, and prints Markdown tables. {@code bench/compare} installs
 * the peers and starts it. Arguments choose sections or workloads by name, or are model files; without any, all run.
 */
public final class Comparison {
    private static final SolveOptions OPTIONS = SolveOptions.defaults().withTolerance(1e-6);
    private static final List<String> SECTIONS = List.of(
            "tables",
            "untuned",
            "quantecon",
            "methods",
            "many",
            "bandwidth",
            "cold",
            "csv",
            "study",
            "planners",
            "learners",
            "problems",
            "budgets",
            "economics",
            "qvbs");

    private final Peer python = new Peer(List.of(System.getProperty("python", "python3"), "bench/peers.py"));
    private final List<Workload> workloads;

    private Comparison(List<Workload> workloads) {
        this.workloads = workloads;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> names = List.of(args);
        List<Workload> named = Stream.concat(
                        Workload.all().stream().filter(workload -> names.contains(workload.name())),
                        names.stream()
                                .filter(name -> Files.isRegularFile(Path.of(name)))
                                .map(Workload::ofFile))
                .toList();
        List<String> sections = SECTIONS.stream().filter(names::contains).toList();
        if (named.size() + sections.size() != names.size()) {
            throw new IllegalArgumentException("Name model files, or any of " + SECTIONS + " and "
                    + Workload.all().stream().map(Workload::name).toList());
        }
        Comparison comparison = new Comparison(named.isEmpty() ? Workload.all() : named);
        Timing.printRow(
                "%d threads, %d lanes, Java %s",
                Runtime.getRuntime().availableProcessors(), Kernels.lanes(), Runtime.version());
        for (String section : sections.isEmpty() ? SECTIONS : sections) {
            System.out.println();
            comparison.run(section);
        }
    }

    private void run(String section) throws IOException, InterruptedException {
        switch (section) {
            case "tables", "untuned", "planners", "economics", "qvbs" -> race(section, Map.of());
            case "learners" -> race(section, Map.of("OPENBLAS_NUM_THREADS", "1"));
            case "quantecon" -> besideQuantEcon();
            case "methods" -> methods();
            case "many" -> manyDiscounts();
            case "bandwidth" -> Bandwidth.print(python);
            case "cold" -> Commands.printColdStarts(workloads);
            case "study" -> Commands.printStudyScaling();
            case "problems" -> HandLoops.print(python.command().getFirst());
            case "budgets" -> Budgets.print(python.command().getFirst());
            default -> Commands.printCsvLoading(python);
        }
    }

    /** A race with loops that a user would write, which runs the Python package. */
    private void race(String section, Map<String, String> environment) throws IOException, InterruptedException {
        String script = "bench/" + section + ".py";
        ProcessBuilder process = new ProcessBuilder(python.command().getFirst(), script).inheritIO();
        process.environment().putAll(environment);
        int status = process.start().waitFor();
        if (status != 0) {
            throw new IOException(script + " ended with status " + status);
        }
    }

    private void besideQuantEcon() throws IOException, InterruptedException {
        Timing.printRow(
                "| Model | QuantEcon | Its error | bellvec | Its error | With building | Ratio | Target | From NumPy |%n|---|---|---|---|---|---|---|---|---|");
        for (Workload workload : workloads) {
            long started = System.nanoTime();
            try (Model model = workload.model().get()) {
                double building = (double) (System.nanoTime() - started) / 1e9;
                double[] reference = Planner.solve(model, workload.criterion(), OPTIONS.withTolerance(1e-8))
                        .values();
                Timing ours = time(model, workload.criterion(), Method.AUTO, reference);
                Timing theirs = python.solve("solve", model, workload.criterion(), reference);
                Timing packed = python.solve("bellvec", model, workload.criterion(), reference);
                String fromPython = String.format(
                        Locale.ROOT,
                        "%.3g s, %.0e, ratio %.1f",
                        packed.seconds(),
                        packed.error(),
                        theirs.seconds() / packed.seconds());
                Timing.printRow(
                        "| %s | %.3g s, %s | %.0e | %.3g s | %.0e | %.3g s | %.1f | %.0f | %s |",
                        workload.name(),
                        theirs.seconds(),
                        theirs.method(),
                        theirs.error(),
                        ours.seconds(),
                        ours.error(),
                        building + ours.seconds(),
                        theirs.seconds() / ours.seconds(),
                        workload.target(),
                        fromPython);
            }
        }
    }

    static double warmSeconds(Model model, Criterion criterion, Method method) {
        return Timing.bestSeconds(() -> Planner.solve(model, criterion, OPTIONS.withMethod(method)));
    }

    private static Timing time(Model model, Criterion criterion, Method method, double[] reference) {
        double error = Timing.distance(
                Planner.solve(model, criterion, OPTIONS.withMethod(method)).values(), reference);
        return new Timing(method.name(), warmSeconds(model, criterion, method), error);
    }

    private static void manyDiscounts() {
        List<Criterion> criteria = DoubleStream.of(0.8, 0.9, 0.92, 0.94, 0.95, 0.97, 0.98, 0.99)
                .mapToObj(Criterion::discounted)
                .toList();
        try (Model model = Catalog.create("garnet:states=400000,actions=8,branching=10")) {
            double all = Timing.bestSeconds(() -> Planner.solveEach(model, criteria, OPTIONS));
            double one = warmSeconds(model, criteria.getLast(), Method.AUTO);
            Timing.printRow(
                    "Eight discounts take %.3g s, %.1f times the %.3g s of the hardest alone.", all, all / one, one);
        }
    }

    /** A method that takes three times as long as the automatic one is interrupted. */
    private void methods() {
        List<Method> named = List.of(
                Method.VALUE_ITERATION, Method.POLICY_ITERATION, Method.MODIFIED_POLICY_ITERATION, Method.GAUSS_SEIDEL);
        Timing.printRow(
                "| Model | auto | value-iteration | policy-iteration | modified-policy-iteration | gauss-seidel |%n|---|---|---|---|---|---|");
        for (Workload workload : workloads) {
            try (Model model = workload.model().get()) {
                double auto = warmSeconds(model, workload.criterion(), Method.AUTO);
                StringBuilder row =
                        new StringBuilder(String.format(Locale.ROOT, "| %s | %.3g s |", workload.name(), auto));
                for (Method method : named) {
                    boolean finishes = finishesWithin(3 * auto + 1, model, workload.criterion(), method);
                    row.append(
                            finishes
                                    ? String.format(
                                            Locale.ROOT, " %.3g s |", warmSeconds(model, workload.criterion(), method))
                                    : " over 3× |");
                }
                System.out.println(row);
            }
        }
    }

    private static boolean finishesWithin(double seconds, Model model, Criterion criterion, Method method) {
        long deadline = System.nanoTime() + (long) (seconds * 1e9);
        Planner.solve(model, criterion, OPTIONS.withMethod(method).withProgress((_, _) -> {
            if (System.nanoTime() > deadline) {
                Thread.currentThread().interrupt();
            }
        }));
        return !Thread.interrupted();
    }
}
