/** Methods for the long-run average. Not public API. */
@NullMarked
package org.bellvec.solver.average;

import org.jspecify.annotations.NullMarked;
