package dev.clove.compiler.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Attribute;
import dev.clove.compiler.parse.Declarator;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.parse.Specifiers;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.parse.TypeName;
import dev.clove.compiler.signature.KernelDeclaration;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a kernel in its source's own words. */
final class KernelDeclarations {
  private KernelDeclarations() {}

  /** {@code outermost} is the scope of its body, once that has been checked. */
  static KernelDeclaration of(
      Unit unit, Statement.Definition definition, List<Symbol> parameters, Scope outermost) {
    List<TypeName> written =
        Objects.requireNonNull(definition.declarator().function()).parameters();
    var described = new ArrayList<KernelDeclaration.Written>();
    for (int index = 0; index < parameters.size(); index++) {
      described.add(parameter(written.get(index), parameters.get(index).type()));
    }
    List<String> attributes =
        Stream.concat(
                definition.specifiers().attributes().stream(),
                definition.declarator().attributes().stream())
            .flatMap(attribute -> attribute(unit, attribute))
            .toList();
    long localBytes = 0;
    for (Scope.Entity entity : outermost.names.values()) {
      if (entity instanceof Scope.Stored(Symbol symbol, _)
          && symbol.qualifiers().space() == Space.LOCAL) {
        localBytes += symbol.type().bytes();
      }
    }
    return new KernelDeclaration(attributes, List.copyOf(described), localBytes);
  }

  private static Stream<String> attribute(Unit unit, Attribute attribute) {
    return switch (attribute.name()) {
      case "reqd_work_group_size", "work_group_size_hint", "vec_type_hint" ->
          Stream.of(
              attribute.arguments().stream()
                  .map(argument -> argument(unit, argument))
                  .collect(Collectors.joining(",", attribute.name() + "(", ")")));
      default -> Stream.empty();
    };
  }

  private static String argument(Unit unit, Expression argument) {
    return argument instanceof Expression.Measure(String keyword, TypeName type, _)
            && !keyword.equals("sizeof")
        ? name(type, unit.types.of(type).type())
        : unit.expressions.integer(argument).orElse(1L).toString();
  }

  private static KernelDeclaration.Written parameter(TypeName written, CType type) {
    List<Declarator.Derivation> steps = written.declarator().derivations();
    if (!(type instanceof CType.Pointer pointer)) {
      return new KernelDeclaration.Written(name(written, type), false, false);
    }
    boolean isRestrict =
        steps.isEmpty()
            ? written.specifiers().has("restrict")
            : steps.getLast() instanceof Declarator.PointerTo star
                && star.qualifiers().stream().anyMatch(word -> word.text().endsWith("restrict"));
    String name =
        steps.isEmpty() ? name(written, type) : name(written, pointer.target().innermost()) + "*";
    return new KernelDeclaration.Written(name, isRestrict, pointer.qualifiers().isVolatile());
  }

  private static String name(TypeName written, CType type) {
    return switch (written.specifiers().base()) {
      case Specifiers.Named named -> named.name();
      case Specifiers.Enumeration enumeration -> "enum " + enumeration.tag();
      case null, default -> type instanceof CType.Image image ? image.name() : type.toString();
    };
  }
}
