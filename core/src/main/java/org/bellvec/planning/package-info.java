/** Optimal policies and policy values with proven error bounds. Start at {@link org.bellvec.planning.Planner}. */
@NullMarked
package org.bellvec.planning;

import org.jspecify.annotations.NullMarked;
