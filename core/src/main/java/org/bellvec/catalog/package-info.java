/** Built-in models, found by name. */
@NullMarked
package org.bellvec.catalog;

import org.jspecify.annotations.NullMarked;
