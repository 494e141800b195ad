/** The built-in feature maps. Not public API. */
@NullMarked
package org.bellvec.linear.features;

import org.jspecify.annotations.NullMarked;
