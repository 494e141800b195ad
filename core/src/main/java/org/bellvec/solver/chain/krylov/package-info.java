/** BiCGStab, its preconditioner, and the orders that make that accurate. Not public API. */
@NullMarked
package org.bellvec.solver.chain.krylov;

import org.jspecify.annotations.NullMarked;
