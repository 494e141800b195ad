/** Solvers in doubles for a policy whose backup runs on the kernels. Not public API. */
@NullMarked
package org.bellvec.solver.chain.iterative;

import org.jspecify.annotations.NullMarked;
