/** Passes over all pairs, which find the allowed actions, check them and sum them up. Not public API. */
@NullMarked
package org.bellvec.structured.survey;

import org.jspecify.annotations.NullMarked;
