/** Methods for totals and probabilities, as stochastic shortest paths. Not public API. */
@NullMarked
package org.bellvec.solver.shortestpath;

import org.jspecify.annotations.NullMarked;
