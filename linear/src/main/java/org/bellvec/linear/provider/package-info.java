/** Makes this module's models and agents from their descriptions. Not public API. */
@NullMarked
package org.bellvec.linear.provider;

import org.jspecify.annotations.NullMarked;
