/** Solvers that take over a discounted model which sweeps solve slowly. Not public API. */
@NullMarked
package org.bellvec.solver.chain.shortcut;

import org.jspecify.annotations.NullMarked;
