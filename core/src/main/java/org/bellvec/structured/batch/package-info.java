/** Runs formulas and reads tables at many state-action pairs at once. Not public API. */
@NullMarked
package org.bellvec.structured.batch;

import org.jspecify.annotations.NullMarked;
