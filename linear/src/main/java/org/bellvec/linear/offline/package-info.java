/** Pessimistic fits of logs with features. Not public API. */
@NullMarked
package org.bellvec.linear.offline;

import org.jspecify.annotations.NullMarked;
