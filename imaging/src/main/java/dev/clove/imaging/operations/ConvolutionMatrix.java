package dev.clove.imaging.operations;

import static dev.clove.imaging.model.Call.constant;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.model.AreaOperation;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Weighs the 5 x 5 pixels around each one. */
final class ConvolutionMatrix extends AreaOperation {
  private static final int SIDE = 5;
  private static final Code CODE = Code.of(ConvolutionMatrix.class, "convolution-matrix.cl");

  /** Row by row, from {@code a1}, {@code b1} to {@code e5}. */
  private static final List<Property<Double>> WEIGHTS =
      IntStream.range(0, SIDE * SIDE).mapToObj(ConvolutionMatrix::weight).toList();

  private static final Property<Double> DIVISOR =
      Property.real("divisor", 1, "Divides the sum. Zero leaves the input as it is");
  private static final Property<Double> OFFSET =
      Property.real("offset", 0, -1, 1, "Is added after dividing");
  private static final Property<Boolean> RED = Property.flag("red", true, "Changes red");
  private static final Property<Boolean> GREEN = Property.flag("green", true, "Changes green");
  private static final Property<Boolean> BLUE = Property.flag("blue", true, "Changes blue");
  private static final Property<Boolean> ALPHA = Property.flag("alpha", true, "Changes alpha");
  private static final Property<Boolean> NORMALIZE =
      Property.flag("normalize", true, "Takes divisor and offset from the sum of the weights");
  private static final Property<Boolean> ALPHA_WEIGHT =
      Property.flag("alpha-weight", true, "Weighs each colour by its alpha too");
  private static final Property<Abyss> BORDER =
      Property.choice("border", Abyss.CLAMP, "What lies beyond the input");

  ConvolutionMatrix() {
    super(
        "convolution-matrix",
        "Weighs the 5 x 5 pixels around each one",
        Stream.<Property<?>>concat(
                WEIGHTS.stream(),
                Stream.of(
                    DIVISOR, OFFSET, RED, GREEN, BLUE, ALPHA, NORMALIZE, ALPHA_WEIGHT, BORDER))
            .toArray(Property<?>[]::new));
  }

  private static Property<Double> weight(int index) {
    int column = index % SIDE;
    int row = index / SIDE;
    return Property.real(
        Character.toString('a' + column) + (row + 1),
        index == SIDE * SIDE / 2 ? 1 : 0,
        "The weight in column " + (column + 1) + " of row " + (row + 1));
  }

  @Override
  protected Plane filter(Values values, Plane input) {
    double divisor = values.get(DIVISOR);
    double offset = values.get(OFFSET);
    if (divisor == 0) {
      return input;
    }
    float[] weights = new float[WEIGHTS.size()];
    float sum = 0;
    float magnitude = 0;
    for (int i = 0; i < weights.length; i++) {
      weights[i] = values.get(WEIGHTS.get(i)).floatValue();
      sum += weights[i];
      magnitude += Math.abs(weights[i]);
    }
    if (values.get(NORMALIZE)) {
      divisor = sum == 0 ? 1 : Math.abs(sum);
      offset = (1 - Math.signum(sum)) / 2;
    }
    Call call =
        CODE.call(
            "convolution_matrix",
            weights,
            1 / divisor,
            offset,
            magnitude,
            constant(values.get(ALPHA_WEIGHT)),
            values.get(RED),
            values.get(GREEN),
            values.get(BLUE),
            values.get(ALPHA));
    return input.gather(call, region -> region.grown(SIDE / 2, SIDE / 2));
  }

  @Override
  protected Format format(Values values) {
    return Format.LINEAR;
  }

  @Override
  protected Abyss abyss(Values values) {
    return values.get(BORDER);
  }
}
