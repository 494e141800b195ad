package org.bellvec.cli.plan;

import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.planning.Work;

/** Puts what a solve ran, and what each part cost, into lines and fields. */
final class WorkReport {
    private WorkReport() {}

    static void describe(Work work, Report report) {
        addFields(work, report);
        addLines("Work", work, report);
    }

    static void addFields(Work work, Report report) {
        report.field("work", work.total())
                .field(
                        "workParts",
                        work.parts().stream()
                                .map(part -> new Report()
                                        .field("name", part.name())
                                        .field("runs", part.runs())
                                        .field("cost", part.cost())
                                        .fields())
                                .toList());
    }

    static void addLines(String title, Work work, Report report) {
        report.line(title, Words.count(work.total(), "unit") + ", each about one transition read");
        for (Work.Part part : work.parts()) {
            String share = Math.round(100.0 * (double) part.cost() / (double) work.total()) + "%";
            report.line(
                    "",
                    " ".repeat(4 - share.length()) + share + "  " + part.name() + ", "
                            + Words.count(part.runs(), "run"));
        }
    }
}
