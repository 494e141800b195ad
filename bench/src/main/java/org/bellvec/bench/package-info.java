/** JMH benchmarks, and the textbook baselines that they are measured beside. */
@NullMarked
package org.bellvec.bench;

import org.jspecify.annotations.NullMarked;
