/** The seam between storage and planners: backing up a block of states. Not public API. */
@NullMarked
package org.bellvec.backup;

import org.jspecify.annotations.NullMarked;
