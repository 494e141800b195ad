package org.bellvec.planning.recipe;

import org.bellvec.model.Policy;

/** How one criterion is solved: which reductions, which methods, and how their result is read. */
interface Recipe {
    Answer solve();

    /** The policy covers the criterion's steps. */
    Answer evaluate(Policy policy);
}
