package org.bellvec.io.format;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;

/** Writes the {@link Markers} that turn a model's {@link PlainRows} back into it. Each method says nothing if it need not. */
public final class MarkerWriter {
    private final Model model;
    private final PlainRows rows;
    private final Writer text;
    private long branch;

    public MarkerWriter(Model model, PlainRows rows, OutputStream out) {
        this.model = model;
        this.rows = rows;
        text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.US_ASCII));
    }

    /** For a model checker's file, whose set {@code init} is the start. */
    public MarkerWriter start() throws IOException {
        StartDistribution start = model.start();
        if (Losses.hasUnevenStart(model)) {
            for (int i = 0; i < start.size(); i++) {
                line(Markers.START, start.stateAt(i) + " " + start.probabilityAt(i));
            }
        }
        // The model may mean other states by that name.
        int[] meant = (model.stateSets().names().contains(Markers.INIT)
                        ? model.stateSets().members(Markers.INIT)
                        : model.stateLabels().indexOf(Markers.INIT).stream())
                .toArray();
        if (meant.length > 0 && !Arrays.equals(meant, Losses.startStates(model).toArray())) {
            set(Markers.INIT, meant);
        }
        return this;
    }

    /** For a file without named sets. */
    public MarkerWriter sets() throws IOException {
        for (String name : model.stateSets().names()) {
            set(name, model.stateSets().members(name).toArray());
        }
        return this;
    }

    private void set(String name, int[] members) throws IOException {
        if (members.length == 0) {
            line(Markers.SET, word(name));
        }
        for (int state : members) {
            line(Markers.SET, word(name) + " " + state);
        }
    }

    /** For a file whose rewards have no names. */
    public MarkerWriter rewardNames(List<String> names) throws IOException {
        for (String name : model.hasRewards() && names.equals(List.of("reward")) ? List.<String>of() : names) {
            line(Markers.REWARDS, word(name));
        }
        return this;
    }

    /** Adds what every format needs, given what the file calls each action. */
    public void finish(IntFunction<String> writtenAction) throws IOException {
        if (!model.hasRewards()) {
            line(Markers.UNCHOSEN, "");
        }
        boolean namesStates = !Losses.isNumbered(model.stateLabels());
        for (int state = 0; namesStates && state < model.states(); state++) {
            line(Markers.STATE, state + " " + word(model.stateLabels().name(state)));
        }
        boolean namesActions = !Losses.isNumbered(model.actionLabels());
        for (int action = 0; namesActions && action < model.actions(); action++) {
            line(
                    Markers.ACTION,
                    word(writtenAction.apply(action)) + " "
                            + word(model.actionLabels().name(action)));
        }
        for (int state = 0; state < rows.states(); state++) {
            if (state >= model.states()) {
                line(Markers.ENDING, state + " " + rows.original(state));
            } else if (model.actionCount(0, state) == 0) {
                line(Markers.TERMINAL, Integer.toString(state));
            }
        }
        if (rows.rewardsVary() && !rows.hasIntervals()) {
            rows.forEach((_, _, row) -> pays(row));
        }
        text.flush();
    }

    private void pays(PlainRows row) throws IOException {
        boolean varies = IntStream.range(0, row.views()).anyMatch(row::varies);
        for (int i = 0; varies && i < row.size(); i++) {
            StringBuilder words = new StringBuilder().append(branch + i);
            for (int view = 0; view < row.views(); view++) {
                words.append(' ').append(row.reward(view, i));
            }
            line(Markers.PAYS, words.toString());
        }
        branch += row.size();
    }

    private static String word(String name) {
        return '"' + URLEncoder.encode(name, StandardCharsets.UTF_8) + '"';
    }

    private void line(String keyword, String words) throws IOException {
        text.write(Markers.PREFIX + keyword + (words.isEmpty() ? "" : " " + words) + "\n");
    }
}
