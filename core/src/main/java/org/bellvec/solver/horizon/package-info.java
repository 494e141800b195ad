/** Methods for a finite horizon. Not public API. */
@NullMarked
package org.bellvec.solver.horizon;

import org.jspecify.annotations.NullMarked;
