package org.bellvec.solver.discounted;

import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.driver.Iteration;

/** A method whose every step ends with a plain sweep, and takes its proof from that alone. */
public interface DiscountedMethod extends Iteration {
    /** What the latest step proved. */
    SpanBound bound();

    /** The greedy slots of the latest step. */
    int[] slots();
}
