/** Readers and writers of model, policy and value files. */
module org.bellvec.io {
    requires transitive org.bellvec.core;
    requires ch.randelshofer.fastdoubleparser;
    requires de.siegmar.fastcsv;
    requires it.unimi.dsi.fastutil.core;
    requires org.bellvec.simd;

    exports org.bellvec.io;

    uses org.bellvec.io.ModelFormat;
}
