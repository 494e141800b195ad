package org.bellvec.cli.learn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.bellvec.cli.report.Words;
import org.bellvec.common.Kernels;

/** What a report says about the machine. */
final class Hardware {
    private Hardware() {}

    static String describe() {
        return System.getProperty("os.name") + ", " + processor() + ", "
                + Words.count(Runtime.getRuntime().availableProcessors(), "core") + ", "
                + Words.count(Kernels.lanes(), "vector lane");
    }

    /** Only Linux tells its model. */
    private static String processor() {
        String architecture = System.getProperty("os.arch", "");
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException e) {
            return architecture;
        }
    }
}
