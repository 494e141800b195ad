/** Solvers that eliminate states from a copy of a policy's rows, wholly or as a preconditioner. Not public API. */
@NullMarked
package org.bellvec.solver.chain.direct;

import org.jspecify.annotations.NullMarked;
