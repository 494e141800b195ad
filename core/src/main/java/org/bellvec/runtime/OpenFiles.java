package org.bellvec.runtime;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.regex.Pattern;

/** The outputs that must be written in place: devices, pipes, and files that this process was started with. */
final class OpenFiles {
    private static final Pattern DESCRIPTORS = Pattern.compile("/dev/fd|/proc/\\d+(/task/\\d+)?/fd");
    private static final int MOST_LINKS = 40;

    private OpenFiles() {}

    /** Empty for an ordinary file. The file exists. */
    static Optional<OutputStream> streamTo(Path file) throws IOException {
        // Opened anew, these would have a position of their own, and what is printed later would overwrite the content.
        if (isSame(file, "/dev/stdout")) {
            return Optional.of(unclosed(FileDescriptor.out));
        }
        if (isSame(file, "/dev/stderr")) {
            return Optional.of(unclosed(FileDescriptor.err));
        }
        if (!Files.isRegularFile(file)) {
            return Optional.of(Files.newOutputStream(file));
        }
        return isDescriptor(file)
                ? Optional.of(Files.newOutputStream(file, StandardOpenOption.APPEND))
                : Optional.empty();
    }

    /** Whether {@link #streamTo} has a stream for it. */
    static boolean isOpen(Path file) throws IOException {
        return isSame(file, "/dev/stdout")
                || isSame(file, "/dev/stderr")
                || !Files.isRegularFile(file)
                || isDescriptor(file);
    }

    private static boolean isSame(Path file, String standard) throws IOException {
        return Files.exists(Path.of(standard)) && Files.isSameFile(file, Path.of(standard));
    }

    /** Whether the name is one such as /dev/fd/3, or a link to one. */
    private static boolean isDescriptor(Path file) throws IOException {
        Path step = file.toAbsolutePath();
        for (int links = 0; links < MOST_LINKS; links++) {
            Path folder = step.getParent();
            if (folder != null
                    && DESCRIPTORS.matcher(folder.toRealPath().toString()).matches()) {
                return true;
            }
            if (!Files.isSymbolicLink(step)) {
                break;
            }
            step = step.resolveSibling(Files.readSymbolicLink(step));
        }
        return false;
    }

    private static OutputStream unclosed(FileDescriptor descriptor) {
        return new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
    }
}
