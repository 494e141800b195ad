package org.bellvec.cli.plot;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bellvec.cli.plot.StateSlice.Axis;
import org.bellvec.cli.report.Words;

/** A quantity over two axes, in colours. XChart's own has seams between cells, no round ticks, and no key for names. */
final class HeatMap {
    private static final int LEFT = 110;
    private static final int TOP = 34;
    private static final int WIDTH = Plot.WIDTH - LEFT - 150;
    private static final int HEIGHT = Plot.HEIGHT - TOP - 60;
    private static final int KEY = LEFT + WIDTH + 16;
    private static final int SWATCH = 18;
    private static final int TICK = 4;
    private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    private static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 14);

    /** A key lists up to this many levels, and more get a bar. */
    private static final int MOST_LEVELS = 16;

    /** From viridis, which keeps its order in grey and for colour-blind readers. */
    private static final int[] SHADES = {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};

    private final Scale across;
    private final Scale up;

    /** By pixel, in rows from the bottom. NaN stays white. */
    private final double[] pixels = new double[WIDTH * HEIGHT];

    /** Gives the quantity at a point of each axis. */
    @FunctionalInterface
    interface Cells {
        double at(int column, int row);
    }

    HeatMap(Axis across, Axis up, Cells cells) {
        this.across = new Scale(across, WIDTH);
        this.up = new Scale(up, HEIGHT);
        Arrays.setAll(pixels, i -> cells.at(this.across.points[i % WIDTH], this.up.points[i / WIDTH]));
    }

    /** With a bar of shades. */
    BufferedImage ofNumbers(String title) {
        DoubleSummaryStatistics range =
                Arrays.stream(pixels).filter(Double::isFinite).summaryStatistics();
        double low = range.getMin();
        double span = range.getMax() - low;
        BufferedImage image = paint(title, value -> shade(span > 0 ? (value - low) / span : 0));
        Graphics2D graphics = pen(image);
        for (int y = 0; y < HEIGHT && span >= 0; y++) {
            graphics.setColor(shade(span > 0 ? (double) y / (HEIGHT - 1) : 0));
            graphics.fillRect(KEY, TOP + HEIGHT - 1 - y, SWATCH, 1);
        }
        graphics.setColor(Color.BLACK);
        for (Tick tick : Tick.round(low, range.getMax(), false)) {
            int y = TOP + HEIGHT - 1 - (int) (span > 0 ? (tick.value() - low) / span * (HEIGHT - 1) : 0);
            graphics.drawLine(KEY + SWATCH, y, KEY + SWATCH + TICK, y);
            graphics.drawString(tick.label(), KEY + SWATCH + 2 * TICK, y + TICK);
        }
        graphics.dispose();
        return image;
    }

    boolean hasFewLevels() {
        return levels().length <= MOST_LEVELS;
    }

    private double[] levels() {
        return Arrays.stream(pixels)
                .filter(Double::isFinite)
                .distinct()
                .sorted()
                .toArray();
    }

    /** With a key that names each value that is shown. */
    BufferedImage ofLevels(String title, DoubleFunction<String> name) {
        double[] levels = levels();
        IntFunction<Color> colour = level -> shade((double) level / Math.max(1, levels.length - 1));
        BufferedImage image = paint(title, value -> colour.apply(Arrays.binarySearch(levels, value)));
        Graphics2D graphics = pen(image);
        int step = Math.min(SWATCH + 6, HEIGHT / Math.max(1, levels.length));
        for (int level = 0; level < levels.length; level++) {
            int y = TOP + (levels.length - 1 - level) * step;
            graphics.setColor(colour.apply(level));
            graphics.fillRect(KEY, y, SWATCH, Math.min(SWATCH, step));
            graphics.setColor(Color.BLACK);
            String label = cut(name.apply(levels[level]), Plot.WIDTH - KEY - SWATCH - 3 * TICK, graphics);
            graphics.drawString(label, KEY + SWATCH + 2 * TICK, y + SWATCH - TICK);
        }
        graphics.dispose();
        return image;
    }

    private BufferedImage paint(String title, DoubleFunction<Color> colour) {
        BufferedImage image = new BufferedImage(Plot.WIDTH, Plot.HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = pen(image);
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, Plot.WIDTH, Plot.HEIGHT);
        for (int i = 0; i < pixels.length; i++) {
            if (Double.isFinite(pixels[i])) {
                image.setRGB(
                        LEFT + i % WIDTH,
                        TOP + HEIGHT - 1 - i / WIDTH,
                        colour.apply(pixels[i]).getRGB());
            }
        }
        graphics.setColor(Color.BLACK);
        graphics.drawRect(LEFT - 1, TOP - 1, WIDTH + 1, HEIGHT + 1);
        drawTicks(graphics);
        graphics.setFont(HEADING);
        centre(cut(title, 2 * LEFT + WIDTH, graphics), LEFT + WIDTH / 2, TOP - 12, graphics);
        graphics.setFont(TEXT.deriveFont(Font.BOLD));
        centre(cut(across.name, WIDTH, graphics), LEFT + WIDTH / 2, Plot.HEIGHT - 16, graphics);
        graphics.rotate(-Math.PI / 2);
        centre(cut(up.name, HEIGHT, graphics), -TOP - HEIGHT / 2, 18, graphics);
        graphics.dispose();
        return image;
    }

    private void drawTicks(Graphics2D graphics) {
        for (Tick tick : across.ticks) {
            int x = LEFT + across.pixel(tick.value());
            graphics.drawLine(x, TOP + HEIGHT, x, TOP + HEIGHT + TICK);
            centre(cut(tick.label(), WIDTH / across.ticks.size(), graphics), x, TOP + HEIGHT + 20, graphics);
        }
        for (Tick tick : up.ticks) {
            int y = TOP + HEIGHT - 1 - up.pixel(tick.value());
            String label = cut(tick.label(), LEFT - 32, graphics);
            graphics.drawLine(LEFT - 1 - TICK, y, LEFT - 1, y);
            graphics.drawString(
                    label, LEFT - 2 * TICK - graphics.getFontMetrics().stringWidth(label), y + TICK);
        }
    }

    private static Graphics2D pen(BufferedImage image) {
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setFont(TEXT);
        return graphics;
    }

    private static void centre(String text, int x, int y, Graphics2D graphics) {
        graphics.drawString(text, x - graphics.getFontMetrics().stringWidth(text) / 2, y);
    }

    private static String cut(String text, int width, Graphics2D graphics) {
        FontMetrics metrics = graphics.getFontMetrics();
        String whole = Words.printable(text);
        String shown = whole;
        for (int length = Math.min(whole.length(), width); length > 0 && metrics.stringWidth(shown) > width; ) {
            shown = whole.substring(0, --length) + "...";
        }
        return shown;
    }

    private static Color shade(double share) {
        double place = share * (SHADES.length - 1);
        int lower = Math.min((int) place, SHADES.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = (SHADES[lower] >> shift) & 0xff;
            int to = (SHADES[lower + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (place - lower) * (to - from)) << shift;
        }
        return new Color(rgb);
    }

    /** An axis to scale. Each pixel shows the nearest point. */
    private static final class Scale {
        private static final int MOST_NAMES = 12;

        final String name;
        final int[] points;
        final List<Tick> ticks;
        private final double low;
        private final double high;

        Scale(Axis axis, int length) {
            name = axis.name();
            double[] places = axis.places();
            int last = places.length - 1;
            low = places[0] - (last == 0 ? 1 : places[1] - places[0]) / 2;
            high = places[last] + (last == 0 ? 1 : places[last] - places[last - 1]) / 2;
            points = new int[length];
            for (int pixel = 0, point = 0; pixel < length; pixel++) {
                double place = low + (high - low) * (pixel + 0.5) / length;
                while (point < last && places[point + 1] - place < place - places[point]) {
                    point++;
                }
                points[pixel] = point;
            }
            ticks = axis.isNumeric() && places.length > SolutionPlot.MOST_LINES
                    ? Tick.round(low, high, Tick.areWhole(places))
                    : IntStream.of(axis.sample(MOST_NAMES))
                            .mapToObj(point -> new Tick(places[point], axis.brief(point)))
                            .toList();
        }

        int pixel(double value) {
            return (int) Math.min(points.length - 1, (value - low) / (high - low) * points.length);
        }
    }
}
