package org.bellvec.io.format;

import java.util.Optional;
import org.bellvec.model.IntervalVisitor;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;

/** Lists a row for a writer, with or without intervals. */
public final class Outcomes {
    private Outcomes() {}

    /** A plain probability is both ends of its interval. */
    public static void forEach(Model model, int step, int state, int action, IntervalVisitor visitor) {
        Optional<Intervals> intervals = model.unwrap(Intervals.class);
        if (intervals.isPresent()) {
            intervals.get().forEachInterval(step, state, action, visitor);
        } else {
            model.forEachTransition(
                    step,
                    state,
                    action,
                    (next, probability, reward, done) -> visitor.visit(next, probability, probability, reward, done));
        }
    }
}
