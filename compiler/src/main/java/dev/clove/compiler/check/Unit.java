package dev.clove.compiler.check;

import dev.clove.compiler.builtin.Bindings;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of checking one source text, and the parts of the checker that share it. */
final class Unit {
  /** Whose text it is. The head of {@code builtins.txt} says what the library may do besides. */
  enum Dialect {
    USER,
    LIBRARY,
    GENERIC
  }

  final Dialect dialect;
  final Bindings bindings;
  final BuildOptions options;
  final Diagnostics diagnostics;
  final Library library;

  final TypeResolver types = new TypeResolver(this);
  final Tags tags = new Tags(this);
  final Declarations declarations = new Declarations(this);
  final Functions functions = new Functions(this);
  final Initialisers initialisers = new Initialisers(this);
  final Statements statements = new Statements(this);
  final Expressions expressions = new Expressions(this);
  final Numbers numbers = new Numbers(this);
  final Strings strings = new Strings(this);
  final Accesses accesses = new Accesses(this);
  final Operators operators = new Operators(this);
  final Choices choices = new Choices(this);
  final Conversions conversions = new Conversions(this);
  final Calls calls = new Calls(this);
  final Suspicions suspicions = new Suspicions(this);
  final Enumerations enumerations = new Enumerations(this);

  final Externals externals = new Externals();
  final Scope fileScope = new Scope(null);

  /** Names whose absence is no news: it has been reported, or their declaration has an error. */
  final Set<String> excused = new HashSet<>();

  Scope scope = fileScope;
  @Nullable Body body;
  boolean contracts;
  boolean usesDoubles;

  /** Whether {@code half} is an arithmetic type here, or for storage only. */
  boolean computesHalves;

  /** A library file's declarations that nothing has needed yet. */
  private final Map<String, List<Statement>> deferred = new HashMap<>();

  Unit(
      Dialect dialect,
      Bindings bindings,
      BuildOptions options,
      Diagnostics diagnostics,
      Library library) {
    this.dialect = dialect;
    this.bindings = bindings;
    this.options = options;
    this.diagnostics = diagnostics;
    this.library = library;
    contracts = dialect == Dialect.USER;
    computesHalves = bindings.values().containsValue("half");
  }

  boolean isGeneric() {
    return dialect == Dialect.GENERIC;
  }

  /** Leaves a declaration of the file scope unchecked until its name is looked up. */
  void defer(String name, Statement declaration) {
    deferred.computeIfAbsent(name, _ -> new ArrayList<>()).add(declaration);
  }

  Scope.@Nullable Entity lookUp(String name) {
    Scope.Entity entity = scope.find(name);
    List<Statement> declarationsOfName = entity == null ? deferred.remove(name) : null;
    if (declarationsOfName == null) {
      return entity;
    }
    Scope outerScope = scope;
    Body outerBody = body;
    scope = fileScope;
    body = null;
    statements.sequence(declarationsOfName);
    scope = outerScope;
    body = outerBody;
    return scope.find(name);
  }

  /** Checks something in a scope of its own. */
  <T> T scoped(Supplier<T> check) {
    Scope outer = scope;
    boolean outerContracts = contracts;
    scope = new Scope(outer);
    T result = check.get();
    scope = outer;
    contracts = outerContracts;
    return result;
  }

  /** Reports an error, in whose message each {@code {}} stands for the next subject, quoted. */
  Term error(Position position, String message, Object... subjects) {
    if (!isInvalid(subjects)) {
      diagnostics.error(position, quote(message, subjects));
    }
    return new Term.Invalid(position);
  }

  void warning(Position position, String message, Object... subjects) {
    if (!isInvalid(subjects)) {
      diagnostics.warning(position, quote(message, subjects));
    }
  }

  /** Reports a name that is not declared, unless that is no news. */
  Term undeclared(Position position, String message, String name) {
    if (!excused.add(name)) {
      return new Term.Invalid(position);
    }
    if (!computesHalves && library.needsHalves(name)) {
      return error(position, "{} " + TypeResolver.NEEDS_HALVES, name);
    }
    String reason = Unsupported.reason(name);
    return error(position, reason == null ? message : "{} is not supported: " + reason, name);
  }

  /** Reports a second declaration, and points to the first. */
  void clash(Position position, String message, String name, Position previous) {
    error(position, message, name);
    diagnostics.note(previous, "previous definition is here");
  }

  private static boolean isInvalid(Object... subjects) {
    return Arrays.asList(subjects).contains(Special.INVALID);
  }

  private static String quote(String message, Object... subjects) {
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (Object subject : subjects) {
      int hole = message.indexOf("{}", from);
      text.append(message, from, hole).append('\'').append(subject).append('\'');
      from = hole + 2;
    }
    return text.append(message, from, message.length()).toString();
  }
}
