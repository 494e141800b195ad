/** Least-squares value iteration, with a regression for each step. Not public API. */
@NullMarked
package org.bellvec.linear.lsvi;

import org.jspecify.annotations.NullMarked;
