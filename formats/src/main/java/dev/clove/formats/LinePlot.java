package dev.clove.formats;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Curves over one pair of axes, with a legend. Values that are not finite leave a gap. */
public final class LinePlot extends Plot {
  private static final int WIDTH = 900;
  private static final int HEIGHT = 460;
  private static final int MOST_MARKERS = 41;

  /** Okabe and Ito's colours, which readers with any colour vision tell apart. */
  private static final int[] COLOURS = {
    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000
  };

  private static final float[][] DASHES = {{1, 0}, {8, 5}, {2, 4}};

  private record Series(double[] x, double[] y) {}

  private final String title;
  private final String xLabel;
  private final String yLabel;
  private final Map<String, Series> curves = new LinkedHashMap<>();
  private boolean logarithmic;

  /** A plot with no curve yet. */
  public LinePlot(String title, String xLabel, String yLabel) {
    this.title = title;
    this.xLabel = xLabel;
    this.yLabel = yLabel;
  }

  /** Adds a curve under a name of its own. */
  public LinePlot add(String name, double[] x, double[] y) {
    if (x.length != y.length || name.isEmpty() || curves.containsKey(name)) {
      throw new IllegalArgumentException(
          "the curve '" + name + "' needs a name of its own, and as many y as x");
    }
    curves.put(name, new Series(x.clone(), y.clone()));
    return this;
  }

  /** Makes y logarithmic. Values that are not positive then leave a gap. */
  public LinePlot logarithmic() {
    logarithmic = true;
    return this;
  }

  @Override
  BufferedImage draw() {
    var chart = new XYChart(WIDTH, HEIGHT);
    chart.setTitle(title);
    chart.setXAxisTitle(xLabel);
    chart.setYAxisTitle(yLabel);
    curves.forEach((name, curve) -> add(chart, name, curve));
    BufferedImage image = blank(WIDTH, HEIGHT);
    Graphics2D pen = pen(image);
    if (chart.getSeriesMap().isEmpty()) {
      pen.drawString(title + ": no values", 20, HEIGHT / 2);
    } else {
      style(chart);
      chart.paint(pen, WIDTH, HEIGHT);
    }
    pen.dispose();
    return image;
  }

  private void add(XYChart chart, String name, Series curve) {
    double[] y =
        Arrays.stream(curve.y)
            .map(
                value -> Double.isFinite(value) && (value > 0 || !logarithmic) ? value : Double.NaN)
            .toArray();
    if (Arrays.stream(y).allMatch(Double::isNaN)) {
      return;
    }
    int number = chart.getSeriesMap().size();
    var colour = new Color(COLOURS[number % COLOURS.length]);
    // Neighbours differ in their dashes too, so that one does not hide an equal one.
    float[] dashes = DASHES[number % DASHES.length];
    XYSeries series = chart.addSeries(name, curve.x, y);
    series.setLineColor(colour);
    series.setMarkerColor(colour);
    series.setLineStyle(
        new BasicStroke(
            2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes[1] == 0 ? null : dashes, 0));
    series.setMarker(y.length <= MOST_MARKERS ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
  }

  private void style(XYChart chart) {
    XYStyler style = chart.getStyler();
    style.setChartBackgroundColor(Color.WHITE);
    style.setChartFontColor(INK);
    style.setChartPadding(14);
    style.setChartTitleFont(font(15));
    style.setAxisTitleFont(font(13));
    style.setAxisTickLabelsFont(font(13));
    style.setLegendFont(font(13));
    style.setLegendBorderColor(Color.WHITE);
    style.setPlotGridLinesColor(new Color(0xE2E2E2));
    style.setPlotGridLinesStroke(new BasicStroke(1));
    style.setMarkerSize(5);
    style.setLocale(Locale.ROOT);
    style.setXAxisTickMarkSpacingHint(90);
    Collection<XYSeries> all = chart.getSeriesMap().values();
    Range x = Range.of(all, XYSeries::getXMin, XYSeries::getXMax).padded();
    style.setXAxisMin(x.low);
    style.setXAxisMax(x.high);
    style.setXAxisDecimalPattern(x.pattern());
    Range y = Range.of(all, XYSeries::getYMin, XYSeries::getYMax);
    y = logarithmic ? y.inDecades() : y.padded();
    style.setYAxisLogarithmic(logarithmic);
    style.setYAxisMin(y.low);
    style.setYAxisMax(y.high);
    style.setYAxisDecimalPattern(logarithmic ? "0E0" : y.pattern());
  }

  private record Range(double low, double high) {
    static Range of(
        Collection<XYSeries> all,
        ToDoubleFunction<XYSeries> least,
        ToDoubleFunction<XYSeries> greatest) {
      return new Range(
          all.stream().mapToDouble(least).min().orElseThrow(),
          all.stream().mapToDouble(greatest).max().orElseThrow());
    }

    /**
     * Uneven margins: XChart ticks the samples, not round numbers, if they divide an axis evenly.
     */
    Range padded() {
      double size = Math.max(Math.abs(low), Math.abs(high));
      double length = high - low > 1e-6 * size ? high - low : size > 0 ? size : 1;
      return new Range(low - length / (30 * Math.PI), high + length / (20 * Math.E));
    }

    Range inDecades() {
      double least = Math.floor(Math.log10(low));
      return new Range(
          Math.pow(10, least), Math.pow(10, Math.max(least + 1, Math.ceil(Math.log10(high)))));
    }

    String pattern() {
      double size = Math.max(Math.abs(low), Math.abs(high));
      return size < 1e-3 || size >= 1e7 ? "0.#####E0" : "0.########";
    }
  }
}
