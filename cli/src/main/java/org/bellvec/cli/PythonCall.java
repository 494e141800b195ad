package org.bellvec.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bellvec.cli.held.HeldModel;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.jspecify.annotations.Nullable;

/** Work for the Python package of the same version: its progress, and then its report and arrays. It is no part of the public API. */
public abstract class PythonCall {
    protected final Exchange exchange = new Exchange(this::onProgress);
    protected final List<String> warnings = new ArrayList<>();
    private volatile String task = "";
    private volatile double fraction;

    protected PythonCall() {}

    /** Names a set of states. It is made once the model is loaded, since it may be written in its labels. */
    public void giveStates(String name, Function<Model, int[]> states) {
        exchange.stateSets.put(name, states);
    }

    public void giveStates(String name, int[] states) {
        giveStates(name, _ -> states);
    }

    /** As JSON: the report's fields, the warnings, and the names of the arrays. */
    protected final String outcome(Report report) throws IOException {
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

    /** The model that the work has left open, even if it failed. The caller closes it. */
    public @Nullable HeldModel kept() {
        return exchange.kept;
    }

    public ResultArrays arrays() {
        return exchange.results;
    }
}
