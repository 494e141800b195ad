/** Memory, threads, random streams and spelling. Not public API. */
@NullMarked
package org.bellvec.runtime;

import org.jspecify.annotations.NullMarked;
