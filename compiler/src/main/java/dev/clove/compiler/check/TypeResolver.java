package dev.clove.compiler.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Declarator;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.parse.Specifiers;
import dev.clove.compiler.parse.TypeName;
import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Prototype;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.TypeNames;
import dev.clove.compiler.typed.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Finds the types that specifiers and declarators spell. */
final class TypeResolver {
  static final String NEEDS_HALVES =
      "needs half arithmetic; add '#pragma OPENCL EXTENSION cl_khr_fp16 : enable'";

  /** No object is larger, so that no size or offset overflows. */
  static final long SIZE_LIMIT = 1L << 47;

  /** How deep pointers, arrays and structs may lie. A host walks such types on its own stack. */
  private static final int DEPTH_LIMIT = 64;

  private static final int MEMBER_LIMIT = 1 << 16;

  private final Unit unit;

  TypeResolver(Unit unit) {
    this.unit = unit;
  }

  /** The type of a cast, a {@code sizeof} or a parameter. */
  Qualified of(TypeName name) {
    Attributes attributes = Attributes.NONE.plus(name.specifiers().attributes(), unit);
    return derive(
        base(name.specifiers()),
        name.declarator(),
        attributes.plus(name.declarator().attributes(), unit));
  }

  Qualified base(Specifiers specifiers) {
    Specifiers.Base base = specifiers.base();
    Qualified type =
        switch (base) {
          case null -> new Qualified(keywords(specifiers), Qualifiers.NONE);
          case Specifiers.Named named -> named(named);
          case Specifiers.Aggregate aggregate ->
              new Qualified(unit.tags.aggregate(aggregate), Qualifiers.NONE);
          case Specifiers.Enumeration enumeration ->
              new Qualified(unit.tags.enumeration(enumeration), Qualifiers.NONE);
          case Specifiers.OfType of -> of(of.type());
          case Specifiers.OfExpression of -> typeOf(unit.expressions.check(of.expression()));
        };
    // Keywords cannot clash with an unknown name, which may have been meant as a qualifier.
    if (base != null && type.type() != Qualified.INVALID.type()) {
      keywords(specifiers);
    }
    unit.usesDoubles |= type.type() instanceof Numeric number && number.element() == Scalar.DOUBLE;
    return qualify(type, specifiers.keywords());
  }

  private static Qualified typeOf(Term term) {
    return new Qualified(
        term.type(), term instanceof Term.Load load ? load.place().qualifiers() : Qualifiers.NONE);
  }

  private Qualified named(Specifiers.Named named) {
    if (unit.lookUp(named.name()) instanceof Scope.Alias alias) {
      return alias.type();
    }
    CType type = unit.isGeneric() ? unit.bindings.type(named.name()) : null;
    type = type != null ? type : TypeNames.find(named.name());
    if (type == null) {
      unit.undeclared(named.position(), "unknown type name {}", named.name());
      return Qualified.INVALID;
    }
    return new Qualified(type, Qualifiers.NONE);
  }

  /** The type that keywords such as {@code unsigned long int} spell. */
  private CType keywords(Specifiers specifiers) {
    String sign = "";
    String size = "";
    String kind = specifiers.base() == null ? "" : "type-name";
    for (Token keyword : specifiers.keywords()) {
      String word = keyword.text();
      String previous = "";
      switch (word) {
        case "signed", "unsigned" -> {
          previous = sign;
          sign = word;
        }
        case "short", "long" -> {
          previous = size;
          size = word;
        }
        case "void", "bool", "char", "int", "half", "float", "double" -> {
          previous = kind;
          kind = word;
        }
        default -> {}
      }
      if (previous.equals("long") && word.equals("long")) {
        unit.warning(keyword.position(), "'long long' is reserved in OpenCL; using 'long'");
      } else if (!previous.isEmpty()) {
        String message = "cannot combine with previous {} declaration specifier";
        return unit.error(keyword.position(), message, previous).type();
      }
    }
    return combine(sign, size, kind, specifiers.position());
  }

  private CType combine(String sign, String size, String kind, Position position) {
    if (sign.isEmpty() && size.isEmpty()) {
      if (kind.isEmpty()) {
        unit.warning(position, "type specifier missing, defaults to 'int'");
      }
      return Objects.requireNonNullElse(TypeNames.find(kind), Scalar.INT);
    }
    if (kind.isEmpty() || kind.equals("int") || (kind.equals("char") && size.isEmpty())) {
      int bits = kind.equals("char") ? 8 : size.isEmpty() ? 32 : size.equals("short") ? 16 : 64;
      return Scalar.integer(bits, !sign.equals("unsigned"));
    }
    String spelling = (size.isEmpty() ? sign : size) + " " + kind;
    return unit.error(position, "{} is not a type of OpenCL C", spelling).type();
  }

  private Qualified qualify(Qualified base, List<Token> keywords) {
    CType type = base.type();
    Qualifiers qualifiers = base.qualifiers();
    for (Token keyword : keywords) {
      String word = keyword.text();
      switch (word) {
        case "const" -> qualifiers = qualifiers.plus(true, false);
        case "volatile" -> qualifiers = qualifiers.plus(false, true);
        case "__space" -> qualifiers = qualifiers.in(unit.bindings.space());
        case "global", "local", "constant", "private" -> {
          Space space = Space.valueOf(word.toUpperCase(Locale.ROOT));
          if (qualifiers.space() != Space.PRIVATE && qualifiers.space() != space) {
            unit.error(keyword.position(), "multiple address spaces specified for type");
          }
          qualifiers = qualifiers.in(space);
        }
        case "read_only", "write_only" -> {
          if (type instanceof Image image) {
            type = new Image(image.name(), word.equals("write_only"));
          } else if (type != Special.INVALID) {
            unit.error(keyword.position(), "access qualifier can only be used for an image type");
          }
        }
        case "read_write", "__generic" ->
            unit.error(
                keyword.position(), "{} is not supported: it needs OpenCL 2.0 or later", word);
        default -> {}
      }
    }
    return new Qualified(type, qualifiers);
  }

  /** The type that the declarator gives its name. */
  Qualified derive(Qualified base, Declarator declarator, Attributes attributes) {
    Position position = declarator.position();
    Qualified type =
        attributes.vectorWidth() == 0 ? base : vector(base, attributes.vectorWidth(), position);
    for (Declarator.Derivation derivation : declarator.derivations()) {
      type =
          switch (derivation) {
            case Declarator.PointerTo pointer ->
                qualify(pointer(type, position), pointer.qualifiers());
            case Declarator.ArrayOf array ->
                new Qualified(array(type.type(), array), type.qualifiers());
            case Declarator.FunctionOf function ->
                new Qualified(prototype(type, parameters(function), position), Qualifiers.NONE);
          };
      checkLimits(type.type(), position);
    }
    return type;
  }

  void checkLimits(CType type, Position position) {
    if (type.depth() > DEPTH_LIMIT) {
      throw unit.diagnostics.fatal(
          position, "this type nests deeper than the limit of " + DEPTH_LIMIT);
    }
    if (type instanceof Struct struct && struct.nestedMembers() > MEMBER_LIMIT) {
      throw unit.diagnostics.fatal(
          position,
          "this type has more members, with nested ones, than the limit of " + MEMBER_LIMIT);
    }
  }

  private Qualified vector(Qualified base, int width, Position position) {
    if (base.type() instanceof Scalar scalar
        && scalar != Scalar.BOOL
        && Vector.WIDTHS.contains(width)) {
      return new Qualified(new Vector(scalar, width), base.qualifiers());
    }
    unit.error(position, "OpenCL has no vector of " + width + " {} values", base.type());
    return Qualified.INVALID;
  }

  private Qualified pointer(Qualified target, Position position) {
    CType type = target.type();
    if (type instanceof Prototype) {
      unit.error(position, "pointers to functions are not allowed");
    } else if (type instanceof Image || type == Special.SAMPLER) {
      unit.error(position, "pointer to type {} is invalid in OpenCL", type);
    } else if (type != Special.INVALID) {
      return new Qualified(new Pointer(type, target.qualifiers()), Qualifiers.NONE);
    }
    return Qualified.INVALID;
  }

  private CType array(CType element, Declarator.ArrayOf array) {
    Position position = array.position();
    if (element instanceof Prototype || element instanceof Image || element == Special.SAMPLER) {
      return unit.error(position, "array of {} type is invalid in OpenCL", element).type();
    }
    if (!element.isComplete() || element == Special.INVALID) {
      return unit.error(position, "array has incomplete element type {}", element).type();
    }
    Expression size = array.length();
    if (size == null) {
      return new Array(element, Array.UNKNOWN_LENGTH);
    }
    Optional<Long> length =
        unit.expressions.integer(size, "variable length arrays are not supported in OpenCL");
    if (length.isEmpty()) {
      return Special.INVALID;
    }
    if (length.get() < 0) {
      return unit.error(size.position(), "array has a negative size").type();
    }
    if (length.get() > SIZE_LIMIT / Math.max(element.bytes(), 1)) {
      return unit.error(size.position(), "array is too large (" + length.get() + " elements)")
          .type();
    }
    return new Array(element, length.get());
  }

  Prototype prototype(Qualified result, List<Symbol> parameters, Position position) {
    CType type = result.type();
    if (type instanceof Array || type instanceof Prototype || type instanceof Image) {
      type = unit.error(position, "function cannot return type {}", type).type();
    } else if (isStorageOnly(type)) {
      type = halfArithmetic(position, "returning", type).type();
    } else if (result.qualifiers().space() != Space.PRIVATE) {
      unit.error(position, "return value cannot be qualified with address space");
    }
    return new Prototype(type, parameters.stream().map(Symbol::type).toList());
  }

  List<Symbol> parameters(Declarator.FunctionOf function) {
    List<Symbol> parameters = new ArrayList<>();
    for (TypeName parameter : function.parameters()) {
      Declarator declarator = parameter.declarator();
      Qualified type = of(parameter);
      if (type.type() != Special.VOID
          || function.parameters().size() > 1
          || !declarator.name().isEmpty()) {
        Qualified adjusted = adjust(type, declarator.position());
        Qualifiers qualifiers = adjusted.qualifiers().in(Space.PRIVATE);
        parameters.add(
            new Symbol(declarator.name(), adjusted.type(), qualifiers, declarator.position()));
      }
    }
    return parameters;
  }

  private Qualified adjust(Qualified parameter, Position position) {
    CType type = parameter.type();
    if (type instanceof Array array) {
      return pointer(new Qualified(array.element(), parameter.qualifiers()), position);
    }
    if (type instanceof Prototype) {
      return pointer(parameter, position);
    }
    if (type == Special.VOID) {
      unit.error(position, "argument may not have 'void' type");
    } else if (isStorageOnly(type)) {
      halfArithmetic(position, "declaring a parameter of", type);
    } else if (parameter.qualifiers().space() != Space.PRIVATE && !(type instanceof Image)) {
      unit.error(position, "parameter of type {} may not be qualified with an address space", type);
    } else {
      return parameter;
    }
    return Qualified.INVALID;
  }

  /** Whether no value may have the type here, though objects may. */
  boolean isStorageOnly(CType type) {
    return type.isHalf() && !unit.computesHalves;
  }

  Term halfArithmetic(Position position, String doing, CType type) {
    return unit.error(
        position, doing + " type {} " + NEEDS_HALVES + ", or use vload_half and vstore_half", type);
  }
}
