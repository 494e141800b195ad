package org.bellvec.io.format;

import org.bellvec.model.Intervals;
import org.bellvec.model.Model;

/** What a file gives for each transition. */
public enum RowKind {
    PROBABILITIES,
    INTERVALS,
    RATES;

    public static RowKind of(Model model) {
        if (model.uniformRate().isPresent()) {
            return RATES;
        }
        return model.unwrap(Intervals.class).isPresent() ? INTERVALS : PROBABILITIES;
    }

    /** Refuses a model of this kind, for a format that cannot hold it. */
    public void refuse(Model model, String format) {
        if (of(model) == this) {
            throw new IllegalArgumentException(format + " cannot hold "
                    + (this == RATES
                            ? "a model in continuous time. Write .csv, .bvec or .umb"
                            : "intervals. Write .csv, .drn or .umb"));
        }
    }
}
