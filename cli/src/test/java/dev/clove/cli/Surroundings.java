package dev.clove.cli;

import dev.clove.Buffer;
import dev.clove.CommandQueue;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import dev.clove.imaging.Graph;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The names and files that the manual's fragments use without making them. */
public class Surroundings {
  protected static final Logger log = Logger.getGlobal();
  protected static final Device device = Device.open();
  protected static final Source source =
      Source.of(
          """
          kernel void shift(global int *data) {
            int i = get_global_id(0);
            data[i] = data[i + 1];
          }""");
  protected static final Program others =
      device.compile(
          Source.of(
              """
              kernel void tint(global float4 *pixels, float4 colour, local float *tile) {}
              kernel void copy(global const float *in, global float *out) { *out = *in; }
              kernel void search(global float *data) { *data = 1; }
              kernel void invert(global float4 *pixels) { *pixels = 1 - *pixels; }"""));
  protected static final Kernel tint = others.kernel("tint"), search = others.kernel("search");
  protected static final Kernel blur = others.kernel("copy"),
      sharpen = blur,
      invert = others.kernel("invert");
  protected static final Range range = Range.of(1);
  protected static final CommandQueue queue = device.queue();
  protected static final long count = 3;
  protected static final Buffer x = floats(),
      y = floats(),
      in = floats(),
      between = floats(),
      out = floats();
  protected static final Buffer data = floats(), result = device.buffer(Scalar.FLOAT, 1);
  protected static final Buffer pixels = device.buffer(Scalar.FLOAT.vector(4), 1);
  protected static final BufferedImage bufferedImage =
      new BufferedImage(40, 30, BufferedImage.TYPE_INT_ARGB);
  protected static final Graph photo = Graph.of(bufferedImage);
  protected static final double[] wavelengths = {1500, 1600}, powers = {0.2, 0.8};
  protected static final HostArray values = HostArray.of(new float[] {1, 2, 3, 4}, 2, 2);

  private static Buffer floats() {
    return device.buffer(new float[] {1, 2, 3});
  }

  /** A fragment of statements replaces this. */
  protected void run() throws Exception {
    for (DynamicTest test : kernels().toList()) {
      try {
        test.getExecutable().execute();
      } catch (Throwable failed) {
        throw new AssertionError(failed);
      }
    }
  }

  /** A fragment that is a test factory replaces this. */
  protected Stream<DynamicTest> kernels() throws Exception {
    throw new AssertionError(getClass() + " has nothing to run");
  }

  public static void main(String[] examples) throws Exception {
    Files.writeString(
        Path.of("scale.cl"),
        """
        kernel void scale(global const float *x, global float *y, float by) {
          if (get_global_id(0) < N) y[get_global_id(0)] = by * x[get_global_id(0)];
        }""");
    Files.writeString(
        Files.createDirectories(Path.of("src/test/cl")).resolve("one.cl"),
        """
        /*!
        [test]
        arg_out: 0 buffer int[1] 1
        !*/
        kernel void one(global int *x) { *x = 1; }""");
    Npy.write(Path.of("f.npy"), HostArray.of(new double[130 * 130], 130, 130));
    Files.createDirectories(Path.of("photos"));
    for (String picture : new String[] {"photo.jpg", "scan.tif", "logo.png", "photos/a.jpg"}) {
      Pictures.write(Path.of(picture), HeatMap.fitting(values).render(values));
    }
    for (String example : examples) {
      Class.forName(example)
          .asSubclass(Surroundings.class)
          .getDeclaredConstructor()
          .newInstance()
          .run();
    }
    System.out.println(examples.length + " ran");
  }
}
