package dev.clove.compiler.check;

import dev.clove.compiler.parse.Declarator;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.parse.Specifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Remembers which names were declared with an enum, whose type is a plain integer, so as to warn of
 * a {@code switch} that leaves an enumerator out.
 */
final class Enumerations {
  /** An enumerator. */
  record Member(String name, long value) {}

  private final Unit unit;
  private final IdentityHashMap<Specifiers.Enumeration, List<Member>> definitions =
      new IdentityHashMap<>();
  private final Map<Scope.Tag, List<Member>> tags = new HashMap<>();
  private final Map<Scope.Entity, List<Member>> names = new HashMap<>();

  Enumerations(Unit unit) {
    this.unit = unit;
  }

  void define(Specifiers.Enumeration syntax, Scope.Tag tag, List<Member> members) {
    definitions.put(syntax, members);
    tags.put(tag, members);
  }

  /** Notes a variable, a parameter or a typedef that has just entered the scope. */
  void declared(Specifiers specifiers, Declarator declarator) {
    List<Member> members =
        switch (specifiers.base()) {
          case Specifiers.Enumeration syntax when syntax.constants() != null ->
              definitions.get(syntax);
          case Specifiers.Enumeration syntax -> tags.get(unit.scope.findTag(syntax.tag()));
          case Specifiers.Named alias -> names.get(unit.scope.find(alias.name()));
          case null, default -> null;
        };
    Scope.Entity entity = unit.scope.names.get(declarator.name());
    if (members != null && entity != null && declarator.derivations().isEmpty()) {
      names.put(entity, members);
    }
  }

  void checkCovered(Expression selector, Body.Cases cases) {
    if (cases.hasDefault
        || unit.dialect != Unit.Dialect.USER
        || !(selector instanceof Expression.Name name)) {
      return;
    }
    List<String> missing = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    for (Member member : names.getOrDefault(unit.scope.find(name.name()), List.of())) {
      if (seen.add(member.value) && cases.overlap(member.value, member.value) == null) {
        missing.add(member.name);
      }
    }
    if (!missing.isEmpty()) {
      String message =
          switch (missing.size()) {
            case 1 -> "enumeration value {} not handled in switch";
            case 2 -> "enumeration values {} and {} not handled in switch";
            case 3 -> "enumeration values {}, {}, and {} not handled in switch";
            default -> missing.size() + " enumeration values not handled in switch: {}, {}, {}...";
          };
      unit.warning(selector.position(), message, missing.stream().limit(3).toArray());
    }
  }
}
