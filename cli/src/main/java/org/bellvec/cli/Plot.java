package org.bellvec.cli;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.LongStream;
import org.bellvec.io.AtomicFile;
import org.bellvec.learning.Curve;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a learning curve as a PNG. */
final class Plot {
    private static final Color BLUE = new Color(0x0072b2);

    private Plot() {}

    static void write(Path file, String title, Curve curve) throws IOException {
        System.setProperty("java.awt.headless", "true");
        String figure = curve.names().getFirst();
        XYChart chart = new XYChartBuilder()
                .width(800)
                .height(500)
                .title(title)
                .xAxisTitle(curve.axis())
                .yAxisTitle(figure.replace('_', ' '))
                .build();
        chart.getStyler()
                .setLegendVisible(false)
                .setChartBackgroundColor(Color.WHITE)
                .setLocale(Locale.ROOT);
        chart.getStyler().setXAxisLogarithmic(curve.axis().equals("samples") && curve.counts().length > 1);
        chart.addSeries(figure, LongStream.of(curve.counts()).asDoubleStream().toArray(), curve.series(figure))
                .setMarker(SeriesMarkers.NONE)
                .setLineColor(BLUE);
        AtomicFile.write(file, out -> ChartEncoder.saveChart(chart, out, "png"));
    }
}
