package dev.clove.formats;

import java.awt.AWTError;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A titled figure with axes. Drawing needs a font, but no display. */
public abstract sealed class Plot permits LinePlot, FieldPlot {
  static final Color INK = new Color(0x222222);

  Plot() {}

  abstract BufferedImage draw();

  /** Writes it as a picture in the format of the file's extension. */
  public final void write(Path file) throws IOException {
    write(file, 1, List.of(this));
  }

  /** Writes several plots as one picture, row by row in so many columns. */
  public static void write(Path file, int columns, List<? extends Plot> plots) throws IOException {
    if (columns < 1 || plots.isEmpty()) {
      throw new IllegalArgumentException("a picture needs at least one column and one plot");
    }
    Optional<String> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw new FormatException(file, obstacle.get());
    }
    List<BufferedImage> panels = plots.stream().map(Plot::draw).toList();
    int[] left = new int[Math.min(columns, panels.size()) + 1];
    int[] top = new int[Math.ceilDiv(panels.size(), columns) + 1];
    for (int i = 0; i < panels.size(); i++) {
      left[i % columns + 1] = Math.max(left[i % columns + 1], panels.get(i).getWidth());
      top[i / columns + 1] = Math.max(top[i / columns + 1], panels.get(i).getHeight());
    }
    Arrays.parallelPrefix(left, Integer::sum);
    Arrays.parallelPrefix(top, Integer::sum);
    BufferedImage sheet = blank(left[left.length - 1], top[top.length - 1]);
    Graphics2D pen = pen(sheet);
    for (int i = 0; i < panels.size(); i++) {
      pen.drawImage(panels.get(i), left[i % columns], top[i / columns], null);
    }
    pen.dispose();
    Pictures.write(file, BufferedImages.toArray(sheet));
  }

  /** Why this machine cannot draw plots, if it cannot, and what to do about it. */
  public static Optional<String> obstacle() {
    try {
      Graphics2D pen = pen(blank(1, 1));
      pen.drawString("0", 0, 0);
      pen.dispose();
      return Optional.empty();
    } catch (AWTError noDisplay) {
      return Optional.of(
          "Java cannot reach the display; unset DISPLAY or pass -Djava.awt.headless=true");
    } catch (RuntimeException | LinkageError | InternalError noFonts) {
      return Optional.of(
          "Java finds no font for the labels; install fontconfig and a font such as DejaVu");
    }
  }

  static BufferedImage blank(int width, int height) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Arrays.fill(((DataBufferInt) image.getRaster().getDataBuffer()).getData(), 0xFFFFFF);
    return image;
  }

  static Graphics2D pen(BufferedImage image) {
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.setFont(font(13));
    pen.setColor(INK);
    return pen;
  }

  static Font font(int size) {
    return new Font(Font.SANS_SERIF, Font.PLAIN, size);
  }
}
