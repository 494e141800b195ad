package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;

/** A file's content is at fault, not the reading of it. The message gives the file, the line if any, and the cause. */
public final class InvalidFileException extends IOException {
    private static final long serialVersionUID = 1;

    /** A fault in the file as a whole. */
    public InvalidFileException(Path file, String cause) {
        super(file + ": " + cause);
    }

    /** A fault in a line, counted from 1. */
    public InvalidFileException(Path file, long line, String cause) {
        super(file + ", line " + line + ": " + cause);
    }

    private InvalidFileException(String message) {
        super(message);
    }

    InvalidFileException withNote(String note) {
        return new InvalidFileException(getMessage() + note);
    }
}
