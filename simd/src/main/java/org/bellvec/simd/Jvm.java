package org.bellvec.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** What the running JVM can compile. */
final class Jvm {
    private Jvm() {}

    static boolean hasVectorModule() {
        return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    }

    /** Without an optimising compiler each vector is an object, and the scalar kernels are far faster. */
    static boolean hasOptimizingCompiler() {
        return option("UseCompiler").equals("true")
                && !option("CompilationMode").equals("quick-only")
                && (option("TieredCompilation").equals("false")
                        || option("TieredStopAtLevel").equals("4"));
    }

    static boolean hasFma() {
        return option("UseFMA").equals("true");
    }

    /** The value of a HotSpot option, or "" on a JVM that lacks it. */
    private static String option(String name) {
        try {
            HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return options == null ? "" : options.getVMOption(name).getValue();
        } catch (IllegalArgumentException unknownOption) {
            return "";
        }
    }
}
