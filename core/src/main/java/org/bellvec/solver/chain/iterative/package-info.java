/** Solvers that only multiply by a policy's rows, on the kernels. Not public API. */
@NullMarked
package org.bellvec.solver.chain.iterative;

import org.jspecify.annotations.NullMarked;
