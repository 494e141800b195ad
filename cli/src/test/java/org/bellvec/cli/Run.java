package org.bellvec.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** One run of the command line, in this JVM. */
record Run(int status, String out, String err) {
    static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    /** Splits the words at spaces, and puts the paths in place of each {@code {}}. */
    static Run of(String words, Path... paths) {
        String[] args = words.split(" ", -1);
        int used = 0;
        for (int i = 0; i < args.length; i++) {
            args[i] = args[i].equals("{}") ? paths[used++].toString() : args[i];
        }
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Run(status, out.toString(), err.toString());
    }

    /** A top-level field of the JSON output. */
    String text(String field) {
        try (JsonParser parser = new JsonFactory().createParser(out)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                parser.nextToken();
                if (parser.currentName().equals(field)) {
                    return parser.getText();
                }
                parser.skipChildren();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw new AssertionError("No field " + field + " in " + this);
    }

    double number(String field) {
        return Double.parseDouble(text(field));
    }
}
