package org.bellvec.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bellvec.cli.agent.LiveAgent;
import org.bellvec.cli.arguments.Targets;
import org.bellvec.cli.held.HeldModel;
import org.bellvec.cli.held.HoldCommand;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.npz.NativeArrays;
import org.bellvec.io.table.ColumnTable;
import org.bellvec.model.Features;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.jspecify.annotations.Nullable;

/**
 * One command, run within another program, with models, arrays and tables in place of files. It serves the Python package of the
 * same version, and is no part of the public API.
 */
public final class Call {
    private final Exchange exchange = new Exchange(this::onProgress);
    private final Map<String, ColumnTable> tables = new HashMap<>();
    private volatile String task = "";
    private volatile double fraction;

    public Call() {}

    public void give(String name, NativeArrays model) {
        exchange.models.put(name, model::pack);
    }

    public void giveHeld(String name, HeldModel model) {
        exchange.held.put(name, model);
    }

    public void giveTable(String name, ColumnTable table) {
        tables.put(name, table);
    }

    /** The result that a warm start is from. */
    public void giveEarlier(ResultArrays result) {
        exchange.earlier = result.pairs().solution();
    }

    /** This and the next three are made once the model is loaded, since they may be written in its labels. */
    public void giveVector(String name, Function<Model, double[]> vector) {
        exchange.vectors.put(name, vector);
    }

    public void givePolicy(String name, Function<Model, Policy> policy) {
        exchange.policies.put(name, policy);
    }

    public void giveStates(String name, Function<Model, int[]> states) {
        exchange.stateSets.put(name, states);
    }

    public void giveFeatures(String name, Function<Model, Features> features) {
        exchange.features.put(name, features);
    }

    /** For {@code learn} and {@code compare}, in place of a model. */
    public void give(String name, LiveWorld world) {
        exchange.worlds.put(name, world);
    }

    public void give(String name, LiveAgent agent) {
        exchange.agents.put(name, agent);
    }

    /** There is a NUL between two words. The outcome is JSON: the report's fields, the warnings, and the names of the arrays. */
    public Job job(String words, boolean isBrief) {
        return new Job(() -> ColumnTable.using(tables, () -> run(words.split("\0", -1))), isBrief);
    }

    private String run(String[] words) throws IOException, IllegalAccessException {
        Optional<BellvecCommand> planning = OptionFields.read(words);
        BellvecCommand command = planning.orElseGet(() -> RootCommand.parse(words));
        command.exchange = exchange;
        command.json = true;
        exchange.storesNoFingerprint = planning.isPresent()
                && !(command instanceof HoldCommand)
                && Arrays.stream(words).noneMatch(word -> word.startsWith("--checkpoint"));
        Report report = new Report(false);
        List<String> warnings = new ArrayList<>();
        command.perform(report, warnings::add);
        for (String remark : report.remarks()) {
            String text = Words.printable(remark);
            if (warnings.stream().noneMatch(warning -> warning.endsWith(text))) {
                warnings.add(text);
            }
        }
        StringWriter out = new StringWriter();
        new Report()
                .field("fields", report.fields())
                .field("warnings", warnings)
                .field("arrays", List.copyOf(exchange.results.named.keySet()))
                .field(
                        "parts",
                        exchange.results.parts.stream()
                                .map(part -> List.copyOf(part.named.keySet()))
                                .toList())
                .field("keepsModel", exchange.kept != null)
                .printJson(new PrintWriter(out));
        return out.toString();
    }

    private void onProgress(String name, double done) {
        task = name;
        fraction = done;
    }

    public String task() {
        return task;
    }

    public double fraction() {
        return fraction;
    }

    /** The model that the command has left open, even if it failed. The caller closes it. */
    public @Nullable HeldModel kept() {
        return exchange.kept;
    }

    /** The number that each label stands for. */
    public static double[] numbers(Labels labels) {
        return IntStream.range(0, labels.size()).mapToDouble(labels::number).toArray();
    }

    /** Each label's {@link Labels#point} of this part. */
    public static int[] points(Labels labels, int part) {
        return IntStream.range(0, labels.size())
                .map(index -> labels.point(index, part))
                .toArray();
    }

    /** The states that these names of states and of sets stand for. */
    public static int[] statesNamed(String[] names, Model model) {
        return Targets.of(List.of(names), model).stream().toArray();
    }

    /** As one string, with a NUL between two names, since many would cross one by one. */
    public static String names(Labels labels) {
        return IntStream.range(0, labels.size()).mapToObj(labels::name).collect(Collectors.joining("\0"));
    }

    public ResultArrays arrays() {
        return exchange.results;
    }
}
