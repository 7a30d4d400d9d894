package dev.clove.imaging.engine;

import dev.clove.Range;
import dev.clove.formats.ElementType;
import dev.clove.imaging.Colour;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a stage's OpenCL C. Each position at which nodes are evaluated becomes a function, and all
 * functions share the kernel's parameters through the macros {@code PASS} and {@code PASS_ON}.
 */
final class KernelWriter {
  private static final Code ENGINE = Code.of(KernelWriter.class, "engine.cl");

  private final Node root;
  private final Set<Node> stored;
  private final List<Stage.Port> ports = new ArrayList<>();
  private final List<String> portParameters = new ArrayList<>();
  private final List<String> parameters = new ArrayList<>();
  private final List<Object> arguments = new ArrayList<>();
  private final Set<Code> files = new LinkedHashSet<>();
  private final List<String> functions = new ArrayList<>();
  private final Map<String, Integer> defines = new TreeMap<>();
  private String read = "(float4)0.0f";
  private Step.@Nullable Sweep sweep;
  private @Nullable Call filter;

  private KernelWriter(Node root, Set<Node> stored) {
    this.root = root;
    this.stored = stored;
  }

  static Stage write(Node root, Set<Node> stored, ElementType type) {
    if (root.step instanceof Step.Plain(Call call, UnaryOperator<Region> needs)) {
      var input = new Stage.Port(root.inputs.getFirst(), Optional.empty(), needs);
      return new Stage(
          root,
          Inclusion.of(call.code()),
          call.function(),
          List.of(input),
          call.arguments(),
          Optional.of(region -> Range.of(region.width(), region.height())));
    }
    return new KernelWriter(root, stored).stage(type);
  }

  private Stage stage(ElementType type) {
    var written = new Frame(UnaryOperator.identity());
    String result = written.value(root);
    List<String> shared =
        new ArrayList<>(
            List.of("int clove_left", "int clove_top", "int clove_right", "int clove_bottom"));
    shared.addAll(view("global " + pixelType(type), "clove_out"));
    shared.addAll(portParameters);
    shared.addAll(parameters);

    var text = new StringBuilder();
    defines.forEach((name, value) -> text.append("#define %s (%s)\n".formatted(name, value)));
    text.append("#define PASS ").append(String.join(", ", shared)).append('\n');
    text.append("#define PASS_ON ")
        .append(
            shared.stream()
                .map(each -> each.substring(each.indexOf("clove_")))
                .collect(Collectors.joining(", ")))
        .append('\n');
    text.append("float4 clove_read(PASS, int x, int y);\n");
    text.append("void clove_write(PASS, int x, int y, float4 swept);\n");
    List<Code> builtIn =
        Stream.concat(Stream.of(Code.PIXELS, ENGINE), files.stream())
            .filter(Code::builtIn)
            .distinct()
            .toList();
    builtIn.forEach(file -> text.append(Inclusion.of(file)));
    if (filter != null) {
      text.append(Inclusion.apartFrom(builtIn, filter));
    }
    text.append("#line 1 \"<fused>\"\n");
    functions.forEach(text::append);
    text.append("float4 clove_read(PASS, int x, int y) { return %s; }\n".formatted(read));
    text.append(
        "void clove_write(PASS, int x, int y, float4 swept) {\n%s  CLOVE_AT(clove_out) = clove_pack_%s(%s);\n}\n"
            .formatted(written.body, pixelType(type), result));
    if (sweep == null) {
      return new Stage(
          root, text.toString(), "clove_each_pixel", ports, arguments, Optional.empty());
    }
    arguments.addAll(sweep.call().arguments());
    return new Stage(
        root,
        text.toString(),
        sweep.call().function(),
        ports,
        arguments,
        Optional.of(sweep.range()));
  }

  /** The statements that evaluate nodes at one position. */
  private final class Frame {
    private final UnaryOperator<Region> demand;
    private final Map<Node, String> values = new HashMap<>();
    private final StringBuilder body = new StringBuilder();

    Frame(UnaryOperator<Region> demand) {
      this.demand = demand;
    }

    String value(Node node) {
      String name = values.get(node);
      if (name == null) {
        String expression =
            node != root && stored.contains(node) ? port(node, Optional.empty()) : expression(node);
        name = "clove_v" + values.size();
        values.put(node, name);
        body.append("  float4 %s = %s;\n".formatted(name, expression));
      }
      return name;
    }

    private String expression(Node node) {
      return switch (node.step) {
        case Step.Read(Picture picture) -> port(node, Optional.of(picture));
        case Step.Generate(Call call) -> call(call, List.of("x", "y"));
        case Step.Point(Call call) -> call(call, node.inputs.stream().map(this::value).toList());
        case Step.Shift(int columns, int rows) ->
            "%s(PASS_ON, x - %s, y - %s)".formatted(input(node), argument(columns), argument(rows));
        case Step.Clip clip -> clip(input(node), clip);
        case Step.Gather gather -> {
          pass(node, gather.call());
          yield call(gather.call(), List.of("PASS_ON", "x", "y"));
        }
        case Step.Plain _ -> throw new IllegalStateException("a plain kernel is never fused");
        case Step.Sweep step -> {
          pass(node, step.call());
          sweep = step;
          yield "swept";
        }
      };
    }

    private void pass(Node node, Call call) {
      read = input(node) + "(PASS_ON, x, y)";
      files.add(call.code());
      defines.putAll(call.defines());
      if (!call.code().builtIn()) {
        filter = call;
      }
    }

    /** Writes the function that gives a step's input, and returns its name. */
    private String input(Node node) {
      var inner = new Frame(region -> Demand.of(node.step, demand.apply(region)));
      String result = inner.value(node.inputs.getFirst());
      String name = "clove_frame" + functions.size();
      functions.add(
          "float4 %s(PASS, int x, int y) {\n%s  return %s;\n}\n"
              .formatted(name, inner.body, result));
      return name;
    }

    private String port(Node node, Optional<Picture> picture) {
      String type = pixelType(picture.map(Picture::type).orElse(ElementType.FLOAT32));
      String name = "clove_in" + ports.size();
      ports.add(new Stage.Port(node, picture, demand));
      portParameters.addAll(view("global const " + type, name));
      return "clove_unpack_%s(CLOVE_AT(%s))".formatted(type, name);
    }
  }

  private String clip(String input, Step.Clip clip) {
    Region region = clip.region();
    String columns = "x, %s, %s".formatted(argument(region.x()), argument(region.right()));
    String rows = "y, %s, %s".formatted(argument(region.y()), argument(region.bottom()));
    String insideOr =
        "clove_within(%s) & clove_within(%s) ? %s(PASS_ON, x, y) : "
            .formatted(columns, rows, input);
    return switch (clip.abyss()) {
      case NONE -> insideOr + "(float4)0.0f";
      case BLACK -> insideOr + "(float4)(0.0f, 0.0f, 0.0f, 1.0f)";
      case WHITE -> insideOr + "(float4)1.0f";
      case CLAMP -> "%s(PASS_ON, clove_clamp(%s), clove_clamp(%s))".formatted(input, columns, rows);
      case LOOP -> "%s(PASS_ON, clove_wrap(%s), clove_wrap(%s))".formatted(input, columns, rows);
    };
  }

  private String call(Call call, List<String> leading) {
    files.add(call.code());
    List<String> all = new ArrayList<>(leading);
    call.arguments().forEach(value -> all.add(argument(value)));
    return Inclusion.nameOf(call) + "(" + String.join(", ", all) + ")";
  }

  /** The OpenCL C that stands for a value. */
  private String argument(Object value) {
    if (value instanceof Call.Constant(Object constant)) {
      return switch (Arguments.scalar(constant)) {
        case Float number -> "as_float(0x%xu)".formatted(Float.floatToRawIntBits(number));
        case Object number -> "(" + number + ")";
      };
    }
    arguments.add(value);
    return switch (value) {
      case Call.Extremes _ -> parameter("float4") + ", " + parameter("float4");
      case Colour _ -> parameter("float4");
      case float[] _ -> parameter("global const float *restrict");
      case int[] _ -> parameter("global const int *restrict");
      case Float _, Double _ -> parameter("float");
      case Long _ -> parameter("long");
      default -> parameter("int");
    };
  }

  private String parameter(String type) {
    String name = "clove_a" + parameters.size();
    parameters.add(type + " " + name);
    return name;
  }

  private static List<String> view(String type, String name) {
    return List.of(
        type + " *restrict " + name,
        "int " + name + "_left",
        "int " + name + "_top",
        "int " + name + "_stride");
  }

  private static String pixelType(ElementType type) {
    return switch (type) {
      case UINT8 -> "uint";
      case UINT16 -> "uint2";
      default -> "float4";
    };
  }
}
