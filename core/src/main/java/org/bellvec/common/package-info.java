/** Settings, listeners and failures that all parts of the library share. */
@NullMarked
package org.bellvec.common;

import org.jspecify.annotations.NullMarked;
