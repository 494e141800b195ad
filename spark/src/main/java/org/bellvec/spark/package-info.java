/** The provider of {@link org.bellvec.cluster.Cluster} on Apache Spark. Nothing here is public API. */
@NullMarked
package org.bellvec.spark;

import org.jspecify.annotations.NullMarked;
