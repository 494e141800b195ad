/** Agents with one regression for all steps. Not public API. */
@NullMarked
package org.bellvec.linear.control;

import org.jspecify.annotations.NullMarked;
