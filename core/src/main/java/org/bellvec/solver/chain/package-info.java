/** Solvers that evaluate one policy. They prove nothing. Not public API. */
@NullMarked
package org.bellvec.solver.chain;

import org.jspecify.annotations.NullMarked;
