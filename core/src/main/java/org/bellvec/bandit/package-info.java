/** Agents for episodes of one step, where a state is a context and an action an arm. Not public API. */
@NullMarked
package org.bellvec.bandit;

import org.jspecify.annotations.NullMarked;
