package dev.clove.fuzz;

import static dev.clove.fuzz.Code.statement;

import dev.clove.Range;
import dev.clove.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes a kernel and its launch from a seed. Each seed draws its own few types and its own mix of
 * statements, so that the kernels differ in kind and not only in detail.
 */
final class Generator {
  private final long seed;
  private final Dice dice;
  private final Dice data;
  private final Indices indices;
  private final Expressions expressions;
  private final Statements statements;
  private final Geometry geometry;
  private final List<Argument> arguments = new ArrayList<>();
  private final List<Code> definitions = new ArrayList<>();

  private Generator(long seed, long dataSeed) {
    this.seed = seed;
    dice = new Dice(seed);
    data = new Dice(dataSeed);
    geometry = Geometry.random(dice);
    indices = new Indices(dice);
    expressions = new Expressions(dice, indices, palette());
    statements = new Statements(dice, expressions, indices);
    new ControlFlow(dice, expressions, indices, statements).offer();
    new Storage(dice, expressions, indices, statements).offer();
  }

  static Specimen generate(long seed) {
    return generate(seed, ~seed);
  }

  /** The same kernel for every {@code dataSeed}, with other values in its input buffers. */
  static Specimen generate(long seed, long dataSeed) {
    return new Generator(seed, dataSeed).specimen();
  }

  private List<Type> palette() {
    boolean vectors = !dice.oneIn(3);
    var palette = new ArrayList<Type>();
    for (int left = dice.between(1, 4); left > 0; left--) {
      Scalar scalar = dice.pick(dice.oneIn(3) ? List.of(Scalar.FLOAT, Scalar.INT) : Type.SCALARS);
      palette.add(
          new Type(scalar, vectors ? dice.among(1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 8, 16) : 1));
      if (dice.oneIn(2)) {
        palette.add(new Type(scalar, 1));
      }
    }
    return palette;
  }

  private Specimen specimen() {
    boolean barriers = geometry.seesGroups() && !dice.oneIn(3);
    var everywhere = new Scope();
    everywhere.integers.addAll(geometry.queries());
    addTable(everywhere);
    for (int left = dice.among(0, 0, 1, 2, 3); left > 0; left--) {
      addHelper(everywhere);
    }
    Scope scope = everywhere.nested();
    scope.depth = 0;
    var body = new ArrayList<>(geometry.declarations(dice, scope));
    addInputs(scope);
    addOutputs(scope);
    body.add(Code.fixed("uint hash = 0;\n"));
    int firstVariable = scope.places.size();
    for (int left = dice.between(2, 4); left > 0; left--) {
      body.add(statements.declaration(scope));
    }
    int size = dice.oneIn(25) ? dice.between(200, 400) : dice.among(3, 6, 10, 15, 25, 40);
    if (barriers) {
      var cooperation =
          new Cooperation(dice, expressions, indices, statements, geometry.groupSize());
      cooperation.offer();
      scope.convergent = true;
      body.add(statements.run(scope, size));
      body.addFirst(cooperation.declarations());
      scope.convergent = false;
    }
    scope.exits.add(statement("hashes[item] = hash;\nreturn;"));
    body.add(statements.run(scope, barriers ? dice.below(6) : size));
    for (Place place : List.copyOf(scope.places.subList(firstVariable, scope.places.size()))) {
      body.add(
          arguments.size() < 20 && dice.oneIn(2)
              ? store(scope, place)
              : statements.observe(scope, place));
    }
    definitions.add(
        Code.fixed(
            "kernel void "
                + Specimen.kernelName(seed)
                + "("
                + Specimen.PARAMETERS
                + ") {\n@0hashes[item] = hash;\n}\n",
            Code.joined("", body)));
    Range range = geometry.range();
    return new Specimen(seed, Code.joined("", definitions), range, List.copyOf(arguments));
  }

  /** A name that no other kernel in the program has. */
  private String globalName(String stem) {
    return statements.name(stem) + "_" + seed;
  }

  private void addTable(Scope scope) {
    Type type = expressions.type();
    String name = globalName("table");
    int length = dice.between(2, 6);
    Code values =
        Code.joined(", ", Stream.generate(() -> expressions.literal(type)).limit(length).toList());
    definitions.add(Code.unit("constant " + type + " " + name + "[] = {@0};", values));
    scope.places.add(Place.array(name, type, length, "constant"));
  }

  /** A function of two values, or a procedure that also writes through a pointer. */
  private void addHelper(Scope everywhere) {
    Type result = expressions.type();
    Type first = expressions.type();
    Type second = expressions.type();
    boolean procedure = dice.oneIn(3);
    String name = globalName("helper");
    Scope scope = everywhere.nested();
    scope.visits = 8;
    scope.places.add(Place.variable("first", first));
    scope.places.add(Place.variable(procedure ? "(*second)" : "second", second));
    scope.exits.add(answer(scope, result));
    Code body = statements.run(scope, dice.between(1, 8));
    var ending = new ArrayList<Code>();
    for (Place place :
        List.copyOf(scope.places.subList(everywhere.places.size(), scope.places.size()))) {
      ending.add(statements.observe(scope, place));
    }
    String head =
        "%s %s(%s first, %s %ssecond)".formatted(result, name, first, second, procedure ? "*" : "");
    definitions.add(
        Code.unit(
            head + " {\nuint hash = 0;\n@0@1@2}",
            body,
            Code.sequence(ending),
            answer(scope, result)));
    if (procedure) {
      statements.offer(1, caller -> callProcedure(caller, name, result, first, second));
    } else {
      expressions.helpers.add(
          new Expressions.Helper(
              result,
              caller ->
                  Code.value(
                      result,
                      name + "(@0, @1)",
                      expressions.of(caller, first, 0),
                      expressions.of(caller, second, 0))));
    }
  }

  private Code answer(Scope scope, Type type) {
    String template =
        type.isReal() ? "return @0 + (%s)(hash %% 251);\n" : "return @0 ^ (%s)hash;\n";
    return Code.fixed(template.formatted(type.scalar()), expressions.of(scope, type, 1));
  }

  private Code callProcedure(Scope scope, String name, Type result, Type first, Type second) {
    List<Place> targets =
        scope.places.stream()
            .filter(place -> place.type().equals(second) && "private".equals(place.space()))
            .toList();
    if (targets.isEmpty() || scope.visits > 8) {
      return null;
    }
    return statement(
        "hash += fold_" + result + "(" + name + "(@0, &@1));",
        expressions.of(scope, first),
        expressions.access(scope, dice.pick(targets)));
  }

  private void addInputs(Scope scope) {
    int items = geometry.items();
    for (int left = dice.between(2, 4); left > 0; left--) {
      Type type = dice.oneIn(5) ? expressions.type().element() : expressions.type();
      String name = statements.name("in");
      int length = dice.among(items, items, items + 7, 2 * items + 1, 4 * items + 64);
      String space = length <= 100 && dice.oneIn(4) ? "constant" : "global const";
      arguments.add(Argument.random(data, space, type, name, length));
      scope.places.add(Place.array(name, type, length, space));
      scope.places.add(Place.readOnly(name + "[item]", type));
    }
    for (int left = dice.between(1, 3); left > 0; left--) {
      String name = statements.name("size");
      int value = dice.among(1, 1, 2, 3, 4, 7, 8, 16, 19, items, -3);
      arguments.add(Argument.integer(name, value));
      scope.integers.add(Bounded.of(Type.INT, value, value, true, name));
    }
    Type type = expressions.type();
    arguments.add(Argument.random(dice, null, type, "given", 1));
    scope.places.add(Place.readOnly("given", type));
    if (dice.oneIn(2)) {
      arguments.add(Argument.map(data, "map", items + 3));
      scope.maps.add(Place.array("map", Type.INT, items + 3, "global const"));
    }
  }

  private void addOutputs(Scope scope) {
    output("hashes", Type.UINT, geometry.items());
    for (int left = dice.between(1, 2); left > 0; left--) {
      scope.places.add(ownElements(expressions.type()));
    }
    if (dice.oneIn(4)) {
      Type type = dice.oneIn(2) ? Type.INT : Type.UINT;
      String operation = dice.pick("add", "sub", "xor", "or", "and", "min", "max");
      int bins = dice.among(1, 5, 40);
      output("bins", type, bins);
      statements.offer(
          1,
          at ->
              statement(
                  "atomic_" + operation + "(bins + @0, @1);",
                  indices.below(at, bins),
                  expressions.of(at, type)));
    }
  }

  private void output(String name, Type type, int length) {
    arguments.add(Argument.random(new Dice(dice.bits()), "global", type, name, length));
  }

  /** The elements of a new buffer that belong to one work-item. */
  private Place ownElements(Type type) {
    String name = statements.name("out");
    int items = geometry.items();
    int each = dice.among(1, 1, 1, 2, 3, 4);
    output(name, type, each * (items + 1));
    String own = geometry.permutedItem(dice);
    if (each == 1) {
      return new Place(name + "[" + own + "]", type, 1, true, "global");
    }
    return dice.oneIn(2)
        ? Place.array("(" + name + " + " + each + " * (" + own + "))", type, each, "global")
        : new Place(name + "[(@0) * " + items + " + (" + own + ")]", type, each, true, "global");
  }

  private Code store(Scope scope, Place place) {
    return statement(
        "@0 = @1;",
        expressions.access(scope, ownElements(place.type())),
        expressions.access(scope, place));
  }
}
