package org.bellvec.runtime;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.GZIPOutputStream;

/** Writes a file beside its target and renames it, so that the target is always either old or complete. */
public final class AtomicFile {
    /** Produces a file's bytes. It need not close the stream. */
    @FunctionalInterface
    public interface Content {
        /** Writes the whole content. */
        void writeTo(OutputStream out) throws IOException;
    }

    /** Matches the name of a file that a killed process may have left. */
    public static final String TEMPORARY = "\\.bellvec-\\w+\\.tmp";

    private AtomicFile() {}

    /** Whether writing would add to a device or a stream, and replace nothing. */
    public static boolean isStream(Path file) throws IOException {
        return Files.exists(file) && OpenFiles.isOpen(file);
    }

    public static boolean isGzip(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /**
     * Writes the content, through gzip if the name says so, even on an interrupted thread. A device, a pipe or a file that
     * the shell has opened for this process is added to, and never replaced.
     */
    public static void write(Path file, Content content) throws IOException {
        requireFolder(file);
        try {
            replace(file, content);
        } catch (IOException e) {
            throw named(file, e);
        }
    }

    /** The system's own failures name no file, or the temporary one. Any other kind is the content's, and is left as it is. */
    private static IOException named(Path file, IOException failure) {
        String reason = switch (failure) {
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException system -> system.getReason();
            default -> failure.getClass() == IOException.class ? failure.getMessage() : null;
        };
        return reason == null ? failure : new IOException("cannot write " + file + ": " + reason, failure);
    }

    private static void replace(Path file, Content content) throws IOException {
        boolean exists = Files.exists(file);
        Optional<OutputStream> open = exists ? OpenFiles.streamTo(file) : Optional.empty();
        if (open.isPresent()) {
            writeStream(open.get(), file, content);
            return;
        }
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        String unique = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
        Path temporary = target.resolveSibling(".bellvec-" + unique + ".tmp");
        try {
            writeStream(Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW), file, content);
            force(temporary);
            if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** A channel closes when its thread is interrupted, and an interrupted solve leaves the flag set. */
    private static void force(Path file) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    written.force(false);
                    return;
                } catch (ClosedByInterruptException e) {
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static void requireFolder(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new IOException("cannot write " + file + ": its folder does not exist");
        }
    }

    private static void writeStream(OutputStream stream, Path name, Content content) throws IOException {
        try (OutputStream raw = stream;
                OutputStream out = new BufferedOutputStream(isGzip(name) ? new GZIPOutputStream(raw) : raw, 1 << 16)) {
            content.writeTo(out);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
