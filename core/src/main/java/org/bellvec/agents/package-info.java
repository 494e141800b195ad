/** Tabular agents that explore, found through {@link org.bellvec.learning.Agents}. Not public API. */
@NullMarked
package org.bellvec.agents;

import org.jspecify.annotations.NullMarked;
