/** Averages rewards and next values over the laws of the shocks. Not public API. */
@NullMarked
package org.bellvec.structured.expectation;

import org.jspecify.annotations.NullMarked;
