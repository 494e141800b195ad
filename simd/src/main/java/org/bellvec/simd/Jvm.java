package org.bellvec.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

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

    /** Whether Linux reports a processor that may have the microcode against gather data sampling, which slows gathers. */
    static boolean hasSlowedGathers() {
        try {
            return !Files.readString(Path.of("/sys/devices/system/cpu/vulnerabilities/gather_data_sampling"))
                    .startsWith("Not affected");
        } catch (IOException unreported) {
            return false;
        }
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
