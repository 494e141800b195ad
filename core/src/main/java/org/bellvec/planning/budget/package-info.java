/** The solves that price budgets, and the policy that mixes their answers. Not public API. */
@NullMarked
package org.bellvec.planning.budget;

import org.jspecify.annotations.NullMarked;
