package org.bellvec.structured.tensor;

import java.util.List;
import org.bellvec.structured.definition.Axis;

/** What a {@link Pipeline} makes a pass of. */
public interface Operation {
    /** The axes that it works on: those that it takes from the array, and those that it puts in their place. */
    List<Axis> active();

    /** The latter. */
    List<Axis> rows();

    /** Calls {@link Pipeline#multiply} or {@link Pipeline#maximize}. Returns false if that would take too much room. */
    boolean appendTo(Pipeline pipeline, Pipeline.Layout layout);
}
