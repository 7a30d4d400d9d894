package dev.clove.fuzz;

import dev.clove.Range;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A kernel with its launch.
 *
 * @param code helpers and the kernel, which has {@link #PARAMETERS} for its parameter list
 * @param candidates the arguments, of which the kernel takes those that it mentions
 */
record Specimen(long seed, Code code, Range range, List<Argument> candidates) {
  static final String PARAMETERS = "PARAMETERS";

  static String kernelName(long seed) {
    return "random_" + seed;
  }

  Specimen withCode(Code other) {
    return new Specimen(seed, other, range, candidates);
  }

  List<Argument> arguments() {
    String text = code.toString();
    return candidates.stream()
        .filter(argument -> Pattern.compile("\\b" + argument.name() + "\\b").matcher(text).find())
        .toList();
  }

  /** One program with the kernels of all the specimens. */
  static String program(List<Specimen> specimens) {
    String text = specimens.stream().map(Specimen::source).collect(Collectors.joining("\n"));
    for (int width : Type.WIDTHS.reversed()) {
      for (var scalar : Type.SCALARS) {
        var type = new Type(scalar, width);
        if (text.contains("fold_" + type + "(")) {
          text = "uint fold_%1$s(%1$s x) { return %2$s; }\n%3$s".formatted(type, fold(type), text);
        }
      }
    }
    return "#pragma OPENCL FP_CONTRACT OFF\n" + text;
  }

  /** A uint that depends on every bit of {@code x}, unless it is a NaN. */
  private static String fold(Type type) {
    if (type.width() == 3) {
      return "fold_%1$s2(x.xy) * 7 + fold_%1$s(x.z)".formatted(type.scalar());
    }
    if (type.isVector()) {
      return "fold_%1$s(x.lo) * %2$d + fold_%1$s(x.hi)"
          .formatted(type.withWidth(type.width() / 2), 2 * type.width() + 1);
    }
    String bits =
        type.bits() == 64
            ? "(uint)(as_ulong(x) >> 32) * 3 + (uint)as_ulong(x)"
            : type.bits() == 32 ? "as_uint(x)" : "x";
    return type.isReal() ? "isnan(x) ? 1 : " + bits : bits;
  }

  private String source() {
    String parameters =
        arguments().stream().map(Argument::declaration).collect(Collectors.joining(", "));
    var text = new StringBuilder();
    int depth = 0;
    for (String line : code.toString().replace(PARAMETERS, parameters).lines().toList()) {
      depth -= line.startsWith("}") ? 1 : 0;
      text.repeat("  ", depth).append(line).append('\n');
      depth += line.endsWith("{") ? 1 : 0;
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return "seed %d, range %s, arguments %s\n%s"
        .formatted(seed, range, arguments(), program(List.of(this)));
  }
}
