package dev.clove.compiler.typed;

import dev.clove.compiler.source.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that designates an object: C's l-value. */
public sealed interface Place {
  CType type();

  Qualifiers qualifiers();

  Position position();

  /** The variable that it is part of, unless it is reached through a pointer. */
  default @Nullable Symbol root() {
    return switch (this) {
      case Named named -> named.symbol();
      case Temporary temporary -> temporary.symbol();
      case Member member -> member.base().root();
      case Element element -> element.base().root();
      case Components components -> components.base().root();
      case Target _ -> null;
    };
  }

  /** A variable. */
  record Named(Symbol symbol, Position position) implements Place {
    @Override
    public CType type() {
      return symbol.type();
    }

    @Override
    public Qualifiers qualifiers() {
      return symbol.qualifiers();
    }
  }

  /** An object without a name, which is initialised each time that it is evaluated. */
  record Temporary(Symbol symbol, Initialiser initialiser, Position position) implements Place {
    @Override
    public CType type() {
      return symbol.type();
    }

    @Override
    public Qualifiers qualifiers() {
      return symbol.qualifiers();
    }
  }

  /** What a pointer points to. */
  record Target(CType type, Qualifiers qualifiers, Term pointer, Position position)
      implements Place {}

  /** A member of a struct or a union. */
  record Member(CType type, Qualifiers qualifiers, Place base, long offset, Position position)
      implements Place {}

  /** An element of an array or a vector, at an index that is a long. */
  record Element(CType type, Qualifiers qualifiers, Place base, Term index, Position position)
      implements Place {}

  /** Components of a vector. The base is not itself a {@link Components}. */
  record Components(Numeric type, Place base, List<Integer> components, Position position)
      implements Place {
    @Override
    public Qualifiers qualifiers() {
      return base.qualifiers();
    }
  }
}
