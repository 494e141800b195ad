/**
 * Agents that learn by exploration, methods that learn from a simulator, and the runners that measure them. Start at
 * {@link org.bellvec.learning.Runner}.
 */
@NullMarked
package org.bellvec.learning;

import org.jspecify.annotations.NullMarked;
