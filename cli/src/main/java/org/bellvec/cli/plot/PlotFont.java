package org.bellvec.cli.plot;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;

/** Sees to it that plots have a font: the system's, which cover more scripts, or else the Roboto that ships with bellvec. */
public final class PlotFont {
    public static final String WHY_NOT =
            "this Java cannot draw text. It needs FreeType, and a temporary folder that it can write to";

    private static final String RESOURCE = "/com/formdev/flatlaf/fonts/roboto/Roboto-Regular.ttf";
    private static final boolean AVAILABLE = prepare();

    private PlotFont() {}

    public static boolean isAvailable() {
        return AVAILABLE;
    }

    private static boolean prepare() {
        System.setProperty("java.awt.headless", "true");
        try {
            if (!measuresText()) {
                configureShippedFont();
            }
            return measuresText();
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean measuresText() {
        try {
            return new Font(Font.SANS_SERIF, Font.PLAIN, 12)
                            .getStringBounds("x", new FontRenderContext(null, false, false))
                            .getWidth()
                    > 0;
        } catch (RuntimeException | InternalError | LinkageError noFonts) {
            return false;
        }
    }

    /** With no fonts installed, even {@link Font#createFont} fails until the JDK is given a configuration of its own. */
    private static void configureShippedFont() throws IOException {
        Path font = temporary(".ttf");
        try (InputStream in = Objects.requireNonNull(PlotFont.class.getResourceAsStream(RESOURCE), RESOURCE)) {
            Files.write(font, in.readAllBytes());
        }
        Properties settings = new Properties();
        settings.setProperty("version", "1");
        settings.setProperty("sequence.allfonts", "default");
        settings.setProperty("allfonts.default", "Roboto");
        settings.setProperty("filename.Roboto", font.toString());
        Path configuration = temporary(".properties");
        try (OutputStream out = Files.newOutputStream(configuration)) {
            settings.store(out, null);
        }
        System.setProperty("sun.awt.fontconfig", configuration.toString());
    }

    private static Path temporary(String suffix) throws IOException {
        Path file = Files.createTempFile("bellvec-font", suffix);
        file.toFile().deleteOnExit();
        return file;
    }
}
