package org.bellvec.cli;

import java.io.IOException;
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
import org.bellvec.io.npz.NativeArrays;
import org.bellvec.io.table.ColumnTable;
import org.bellvec.model.Features;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;

/** One command, run for Python, with models, arrays and tables in place of files. */
public final class Call extends PythonCall {
    private final Map<String, ColumnTable> tables = new HashMap<>();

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
        exchange.earlier = result.solution();
    }

    /** This and the next two are made once the model is loaded, since they may be written in its labels. */
    public void giveVector(String name, Function<Model, double[]> vector) {
        exchange.vectors.put(name, vector);
    }

    public void givePolicy(String name, Function<Model, Policy> policy) {
        exchange.policies.put(name, policy);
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

    /** There is a NUL between two words. */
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
        command.perform(report, warnings::add);
        return outcome(report);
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
}
