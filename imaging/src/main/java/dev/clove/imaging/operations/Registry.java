package dev.clove.imaging.operations;

import dev.clove.imaging.model.Names;
import dev.clove.imaging.model.Operation;
import java.util.List;

/** Every operation, by name. */
public final class Registry {
  private static final List<Operation> ALL =
      List.of(
          new Add(),
          new BoxBlur(),
          BoxExtreme.maximum(),
          BoxExtreme.minimum(),
          new BrightnessContrast(),
          new Checkerboard(),
          new ConvolutionMatrix(),
          new Crop(),
          new Difference(),
          new DropShadow(),
          new EdgeSobel(),
          new Exposure(),
          new Fit(),
          new Gamma(),
          new GaussianBlur(),
          new Gray(),
          new InvertGamma(),
          new InvertLinear(),
          new Levels(),
          new Load(),
          new MedianBlur(),
          new Multiply(),
          new Nop(),
          new Opacity(),
          new Over(),
          new Pixelize(),
          new Posterize(),
          new Rectangle(),
          new Rotate(),
          new Saturation(),
          new ScaleRatio(),
          new ScaleSize(),
          new Screen(),
          new SolidColor(),
          new StretchContrast(),
          new Subtract(),
          new Threshold(),
          new Translate(),
          new UnsharpMask(),
          new Watermark());

  private Registry() {}

  /** The names, in alphabetical order. */
  public static List<String> names() {
    return ALL.stream().map(Operation::name).sorted().toList();
  }

  /**
   * The operation of a name, with or without {@code gegl:}.
   *
   * @throws IllegalArgumentException with the nearest name, if there is none
   */
  public static Operation named(String typed) {
    String name = typed.replaceFirst("^gegl:", "");
    return ALL.stream()
        .filter(operation -> operation.name().equals(name) || operation.aliases().contains(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "unknown operation '" + typed + "'" + Names.suggestion(name, names())));
  }
}
