/** Memory, threads and random streams. Not public API. */
@NullMarked
package org.bellvec.runtime;

import org.jspecify.annotations.NullMarked;
