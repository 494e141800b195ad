/** Comparisons of agents or planners over models and seeds. Start at {@link org.bellvec.study.Study}. */
@NullMarked
package org.bellvec.study;

import org.jspecify.annotations.NullMarked;
