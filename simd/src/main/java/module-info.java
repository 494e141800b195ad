/** Kernels for the other bellvec modules. Not public API. */
module org.bellvec.simd {
    requires static jdk.incubator.vector;
    requires static transitive org.jspecify;
    requires jdk.management;

    exports org.bellvec.simd to
            org.bellvec.core,
            org.bellvec.io,
            org.bellvec.linear;
}
