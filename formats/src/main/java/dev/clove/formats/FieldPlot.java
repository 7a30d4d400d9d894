package dev.clove.formats;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * Values on a grid of cells in colour, to scale, with a colour bar and lines drawn over them. The
 * cells may differ in size, and y points up.
 */
public final class FieldPlot extends Plot {
  private static final int MOST_WIDTH = 640;
  private static final int MOST_HEIGHT = 440;
  private static final int LEAST_SIDE = 120;
  private static final int LEFT = 76;
  private static final int RIGHT = 124;
  private static final int TOP = 44;
  private static final int BOTTOM = 56;
  private static final int BAR_GAP = 16;
  private static final int BAR_WIDTH = 16;
  private static final Color MARK = new Color(0x00875F);

  /** One axis of the grid. It is immutable. */
  public static final class Scale {
    private final String label;
    private final double[] edges;

    /**
     * An axis under a label.
     *
     * @param edges where its cells begin and end: one more than there are cells. They are copied.
     * @throws IllegalArgumentException unless they are two or more, finite and rising
     */
    public Scale(String label, double[] edges) {
      this.label = label;
      this.edges = edges.clone();
      boolean rising = edges.length >= 2;
      for (int i = 1; i < edges.length; i++) {
        rising &= edges[i] > edges[i - 1] && Double.isFinite(edges[i] - edges[i - 1]);
      }
      if (!rising) {
        throw new IllegalArgumentException(
            "the edges of '" + label + "' must be two or more, finite and rising");
      }
    }

    private double low() {
      return edges[0];
    }

    private double length() {
      return edges[edges.length - 1] - edges[0];
    }

    private int cell(double share) {
      int found = Arrays.binarySearch(edges, low() + share * length());
      return Math.clamp(found >= 0 ? found : -found - 2, 0, edges.length - 2);
    }
  }

  private record Mark(String label, Shape shape) {}

  private final String title;
  private final Scale x;
  private final Scale y;
  private final double[] values;
  private final HeatMap colours;
  private final String barLabel;
  private final List<Shape> outlines = new ArrayList<>();
  private final List<Mark> marks = new ArrayList<>();

  /** A plot of real {@code values} whose first axis is x and whose second is y. */
  public FieldPlot(
      String title, Scale x, Scale y, HostArray values, HeatMap colours, String barLabel) {
    if (!Arrays.equals(values.shape(), new long[] {x.edges.length - 1, y.edges.length - 1})) {
      throw new IllegalArgumentException(
          "%s does not fit %s by %s cells"
              .formatted(values, x.edges.length - 1, y.edges.length - 1));
    }
    this.title = title;
    this.x = x;
    this.y = y;
    this.values = values.toDoubleArray();
    this.colours = colours;
    this.barLabel = barLabel;
  }

  /** Adds a thin line, in the axes' coordinates, that shows on any colour. */
  public FieldPlot outline(Shape shape) {
    outlines.add(shape);
    return this;
  }

  /** Adds a dashed line with a label, or a dot if the shape has no size. */
  public FieldPlot mark(String label, Shape shape) {
    marks.add(new Mark(label, shape));
    return this;
  }

  @Override
  BufferedImage draw() {
    double zoom = Math.min(MOST_WIDTH / x.length(), MOST_HEIGHT / y.length());
    int width = Math.max(LEAST_SIDE, (int) Math.round(zoom * x.length()));
    int height = Math.max(LEAST_SIDE, (int) Math.round(zoom * y.length()));
    Graphics2D ruler = pen(blank(1, 1));
    int titleWidth = ruler.getFontMetrics(font(15)).stringWidth(title);
    ruler.dispose();
    BufferedImage image =
        blank(LEFT + Math.max(width + RIGHT, titleWidth + BAR_GAP), TOP + height + BOTTOM);
    Graphics2D pen = pen(image);
    pen.translate(LEFT, TOP);
    paint(
        pen,
        0,
        width,
        height,
        (across, up) -> values[x.cell(across) * (y.edges.length - 1) + y.cell(up)]);
    overlay(pen, width, height);
    axes(pen, width, height);
    bar(pen, width + BAR_GAP, height);
    pen.setFont(font(15));
    pen.drawString(title, Math.max(0, (width - titleWidth) / 2), -16);
    pen.dispose();
    return image;
  }

  /** Colours a framed rectangle by a function of the shares of its width and height. */
  private void paint(Graphics2D pen, int left, int width, int height, DoubleBinaryOperator value) {
    double[] pixels = new double[width * height];
    Arrays.setAll(
        pixels,
        i ->
            value.applyAsDouble(
                (i % width + 0.5) / width, 1 - (Math.floorDiv(i, width) + 0.5) / height));
    byte[] rgb =
        colours.render(HostArray.of(pixels, height, width)).data().toArray(ValueLayout.JAVA_BYTE);
    int[] samples = new int[rgb.length];
    Arrays.setAll(samples, i -> Byte.toUnsignedInt(rgb[i]));
    BufferedImage image = blank(width, height);
    image.getRaster().setPixels(0, 0, width, height, samples);
    pen.drawImage(image, left, 0, null);
    pen.drawRect(left - 1, -1, width + 1, height + 1);
  }

  private void overlay(Graphics2D outer, int width, int height) {
    var pen = (Graphics2D) outer.create();
    pen.clipRect(0, 0, width, height);
    pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    var toPixels = new AffineTransform(width / x.length(), 0, 0, -height / y.length(), 0, height);
    toPixels.translate(-x.low(), -y.low());
    outlines.forEach(
        shape -> trace(pen, toPixels.createTransformedShape(shape), INK, new BasicStroke(1)));
    var dashed =
        new BasicStroke(
            1.8f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, 0);
    List<Shape> placed =
        marks.stream().map(mark -> toPixels.createTransformedShape(mark.shape)).toList();
    for (Shape shape : placed) {
      Rectangle2D box = shape.getBounds2D();
      if (box.getWidth() + box.getHeight() == 0) {
        trace(
            pen,
            new Ellipse2D.Double(box.getX() - 2, box.getY() - 2, 4, 4),
            MARK,
            new BasicStroke(4));
      } else {
        trace(pen, shape, MARK, dashed);
      }
    }
    List<Rectangle2D> taken = new ArrayList<>();
    for (int i = 0; i < marks.size(); i++) {
      label(pen, marks.get(i).label, placed.get(i).getBounds2D(), width, taken);
    }
    pen.dispose();
  }

  private static void trace(Graphics2D pen, Shape shape, Color colour, BasicStroke stroke) {
    pen.setColor(new Color(255, 255, 255, 150));
    pen.setStroke(new BasicStroke(stroke.getLineWidth() + 1.6f));
    pen.draw(shape);
    pen.setColor(colour);
    pen.setStroke(stroke);
    pen.draw(shape);
  }

  /** Beside the top of the mark, within the frame, and below any label that is in the way. */
  private static void label(
      Graphics2D pen, String text, Rectangle2D mark, int width, List<Rectangle2D> taken) {
    if (text.isEmpty()) {
      return;
    }
    FontMetrics metrics = pen.getFontMetrics();
    int length = metrics.stringWidth(text) + 6;
    double left = mark.getX() + 4 + length <= width ? mark.getX() + 4 : mark.getX() - 4 - length;
    var box =
        new Rectangle2D.Double(
            Math.max(2, left), Math.max(0, mark.getY()) + 4, length, metrics.getHeight());
    while (taken.stream().anyMatch(box::intersects)) {
      box.y += box.height + 2;
    }
    taken.add(box);
    pen.setColor(new Color(255, 255, 255, 215));
    pen.fill(box);
    pen.setColor(MARK.darker());
    pen.drawString(text, (int) box.x + 3, (int) box.y + metrics.getAscent());
  }

  private void axes(Graphics2D pen, int width, int height) {
    FontMetrics metrics = pen.getFontMetrics();
    for (double tick : Ticks.between(x.low(), x.low() + x.length(), Math.max(3, width / 60))) {
      int at = (int) Math.round((tick - x.low()) / x.length() * (width - 1));
      String text = Ticks.label(tick);
      pen.drawLine(at, height, at, height + 5);
      pen.drawString(text, at - metrics.stringWidth(text) / 2, height + 20);
    }
    pen.drawString(x.label, (width - metrics.stringWidth(x.label)) / 2, height + 42);
    for (double tick : Ticks.between(y.low(), y.low() + y.length(), Math.max(4, height / 40))) {
      int at = (int) Math.round((1 - (tick - y.low()) / y.length()) * (height - 1));
      String text = Ticks.label(tick);
      pen.drawLine(-6, at, -1, at);
      pen.drawString(text, -9 - metrics.stringWidth(text), at + 5);
    }
    upright(pen, y.label, 20 - LEFT, height);
  }

  private void bar(Graphics2D pen, int left, int height) {
    double low = colours.low();
    double range = colours.high() - low;
    paint(pen, left, BAR_WIDTH, height, (_, up) -> low + up * range);
    int widest = 0;
    for (double tick : Ticks.between(low, colours.high(), Math.max(4, height / 40))) {
      int at = (int) Math.round((range == 0 ? 0.5 : 1 - (tick - low) / range) * (height - 1));
      String text = Ticks.label(tick);
      pen.drawLine(left + BAR_WIDTH, at, left + BAR_WIDTH + 4, at);
      pen.drawString(text, left + BAR_WIDTH + 8, at + 5);
      widest = Math.max(widest, pen.getFontMetrics().stringWidth(text));
    }
    upright(
        pen,
        barLabel,
        Math.min(left + BAR_WIDTH + widest + 26, left - BAR_GAP + RIGHT - 5),
        height);
  }

  private static void upright(Graphics2D outer, String text, int baseline, int height) {
    var pen = (Graphics2D) outer.create();
    pen.translate(baseline, (height + pen.getFontMetrics().stringWidth(text)) / 2);
    pen.rotate(-Math.PI / 2);
    pen.drawString(text, 0, 0);
    pen.dispose();
  }
}
