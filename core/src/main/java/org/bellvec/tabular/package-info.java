/** What learners over numbered states share. Not public API. */
@NullMarked
package org.bellvec.tabular;

import org.jspecify.annotations.NullMarked;
