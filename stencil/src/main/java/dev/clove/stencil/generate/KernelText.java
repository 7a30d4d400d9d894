package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * One kernel that is being written. Its parameters are whatever its body comes to mention. Users'
 * names get a prefix, so they can clash with nothing in OpenCL C or in the generated code.
 */
final class KernelText {
  private static final long LARGEST_INT_INDEX = 1 << 30;

  private final Code body = new Code();
  private final Map<Store, String> stores = new LinkedHashMap<>();
  private final Map<Step.Argument, String> scalars = new LinkedHashMap<>();
  private final Map<Store, Long> margins = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> helpers = new LinkedHashSet<>();
  private final Target target;
  private final String indexType;
  private int locals;
  private String qualifier = "restrict ";

  /** Indices are as narrow as the stores that the kernel will use allow. */
  KernelText(Target target, Stream<Store> used) {
    this.target = target;
    indexType =
        used.allMatch(store -> store.layout().length() <= LARGEST_INT_INDEX) ? "int" : "long";
  }

  Code body() {
    return body;
  }

  /** Lets a launch pass one buffer for several stores. */
  void allowAliases() {
    qualifier = "";
  }

  String indexType() {
    return indexType;
  }

  String pointer(Store store) {
    return stores.computeIfAbsent(store, _ -> unique("g_" + Code.identifier(store.name())));
  }

  /** The pointer for a write that keeps {@code margin} cells from the faces of the store. */
  String written(Store store, long margin) {
    margins.merge(store, margin, Math::min);
    return pointer(store);
  }

  String scalar(Value.Parameter parameter, Scalar type) {
    return scalars.computeIfAbsent(
        new Step.Argument(parameter, type),
        _ ->
            unique(
                parameter.equals(Value.Parameter.STEP)
                    ? "t"
                    : "s_" + Code.identifier(parameter.name())));
  }

  private String unique(String wanted) {
    String name = wanted;
    for (int number = 2; !taken.add(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  /** A name for a new local variable. */
  String local(String stem) {
    return stem + locals++;
  }

  /** Declares an index. */
  void index(String name, String value) {
    body.line("const " + indexType + " " + name + " = " + value + ";");
  }

  /**
   * Declares the part of an address that depends on the counters. The JIT lifts bounds checks out
   * of a row's loop only if no 32-bit sum could wrap on the way, whereas a GPU is slow at 64 bits.
   */
  void base(String name, Address address) {
    if (target.kind() == Target.Kind.BUILT_IN && address.quotients().isEmpty()) {
      body.line("const long " + name + " = " + address.base("L") + ";");
    } else {
      index(name, address.base(""));
    }
  }

  /** Asks for a function to be defined ahead of the kernels. */
  void needs(String definition) {
    helpers.add(definition);
  }

  Set<String> helpers() {
    return helpers;
  }

  Step.Launch launch(String name, List<Long> global, List<Long> local) {
    return new Step.Launch(
        name,
        global,
        local,
        List.copyOf(stores.keySet()),
        List.copyOf(scalars.keySet()),
        Map.copyOf(margins));
  }

  /** All that follows the kernel's name. */
  String definition() {
    var parameters = new StringJoiner(",\n    ", "(\n    ", ") {\n");
    stores.forEach(
        (store, name) ->
            parameters.add(
                "global %s%s *%s%s"
                    .formatted(
                        margins.containsKey(store) ? "" : "const ",
                        store.layout().type(),
                        qualifier,
                        name)));
    scalars.forEach((argument, name) -> parameters.add("const " + argument.type() + " " + name));
    return parameters + body.toString().indent(2) + "}\n";
  }
}
