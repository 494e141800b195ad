/** Planning and studies on many machines. {@code bellvec-spark} provides them on Apache Spark. */
@NullMarked
package org.bellvec.cluster;

import org.jspecify.annotations.NullMarked;
