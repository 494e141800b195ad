/** Finds where a policy spends its time, with a proven bound. Internal. */
@NullMarked
package org.bellvec.solver.occupancy;

import org.jspecify.annotations.NullMarked;
