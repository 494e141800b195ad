/** Finds the best mixture of policies within budgets. Internal. */
@NullMarked
package org.bellvec.solver.budget;

import org.jspecify.annotations.NullMarked;
