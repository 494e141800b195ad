/** The graph analysis that undiscounted criteria need. Nothing here recurses. Not public API. */
@NullMarked
package org.bellvec.graph;

import org.jspecify.annotations.NullMarked;
