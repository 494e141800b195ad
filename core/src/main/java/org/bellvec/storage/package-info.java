/** The kinds of model that the library makes, and the checks that all rows pass on their way in. Internal. */
@NullMarked
package org.bellvec.storage;

import org.jspecify.annotations.NullMarked;
