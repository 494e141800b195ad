/** Evaluates one policy: the seam of the chain solvers, and the table that chooses among them. Not public API. */
@NullMarked
package org.bellvec.solver.chain;

import org.jspecify.annotations.NullMarked;
