/** Plays the episodes of a simulation. Not public API. */
@NullMarked
package org.bellvec.planning.simulation;

import org.jspecify.annotations.NullMarked;
