/** The Bellman backups of a structured problem. Not public API. */
@NullMarked
package org.bellvec.structured.sweep;

import org.jspecify.annotations.NullMarked;
