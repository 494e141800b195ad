/** Markov decision processes: models, planners and built-in examples. */
module org.bellvec.core {
    requires static transitive org.jspecify;
    requires it.unimi.dsi.fastutil.core;
    requires jdk.management;
    requires org.bellvec.simd;

    exports org.bellvec.catalog;
    exports org.bellvec.common;
    exports org.bellvec.model;
    exports org.bellvec.planning;
    exports org.bellvec.runtime to
            org.bellvec.io,
            org.bellvec.linear;

    uses org.bellvec.catalog.ModelProvider;
}
