package dev.clove.compiler.preprocess;

import dev.clove.compiler.preprocess.Token.Kind;
import dev.clove.compiler.source.Diagnostics;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The macros in force. A predefined one is lexed when it is first used. */
final class Macros {
  private static final Set<String> COMPUTED =
      Set.of("__FILE__", "__LINE__", "__COUNTER__", "__DATE__", "__TIME__");

  private final Map<String, Macro> defined = new HashMap<>();
  private final Set<String> removed = new HashSet<>();
  private final Map<String, Deque<Optional<Macro>>> saved = new HashMap<>();
  private final BuildOptions options;
  private final Diagnostics diagnostics;
  private int counter;
  private @Nullable LocalDateTime translated;

  Macros(BuildOptions options, Diagnostics diagnostics) {
    this.options = options;
    this.diagnostics = diagnostics;
  }

  @Nullable Macro find(String name) {
    Macro macro = defined.get(name);
    if (macro == null) {
      String definition = Predefined.definition(name, options);
      if (definition != null && !removed.contains(name)) {
        macro = Macro.parse(Lexer.tokens("<built-in>", definition, diagnostics), diagnostics);
        if (macro != null) {
          defined.put(name, macro);
        }
      }
    }
    return macro;
  }

  boolean isDefined(String name) {
    return find(name) != null || isComputed(name) || Queries.isQuery(name);
  }

  void define(Macro macro) {
    String name = macro.name().text();
    Macro previous = find(name);
    if (previous != null && !previous.sameAs(macro)) {
      diagnostics.warning(macro.name().position(), "'" + name + "' macro redefined");
      diagnostics.note(previous.name().position(), "previous definition is here");
    }
    defined.put(name, macro);
  }

  void undefine(String name) {
    defined.remove(name);
    removed.add(name);
  }

  /** Saves the definition of a name, or that it has none. */
  void push(String name) {
    saved.computeIfAbsent(name, _ -> new ArrayDeque<>()).push(Optional.ofNullable(find(name)));
  }

  /** Restores what was last saved of a name, and tells whether anything was. */
  boolean pop(String name) {
    Deque<Optional<Macro>> stack = saved.get(name);
    if (stack == null || stack.isEmpty()) {
      return false;
    }
    stack.pop().ifPresentOrElse(macro -> defined.put(name, macro), () -> undefine(name));
    return true;
  }

  /** Whether this is a macro with no fixed body, such as {@code __LINE__}. */
  boolean isComputed(String name) {
    return COMPUTED.contains(name) && !removed.contains(name);
  }

  Lexeme compute(Lexeme name) {
    return switch (name.text()) {
      case "__LINE__" -> name.replacedBy(Kind.NUMBER, Integer.toString(name.position().line()));
      case "__COUNTER__" -> name.replacedBy(Kind.NUMBER, Integer.toString(counter++));
      case "__DATE__" -> string(name, time("MMM ppd yyyy"));
      case "__TIME__" -> string(name, time("HH:mm:ss"));
      default -> string(name, name.position().file());
    };
  }

  private static Lexeme string(Lexeme place, String content) {
    return place.replacedBy(Kind.STRING, '"' + Lexeme.escape(content) + '"');
  }

  private String time(String pattern) {
    if (translated == null) {
      translated = LocalDateTime.now(ZoneId.systemDefault());
    }
    return translated.format(DateTimeFormatter.ofPattern(pattern, Locale.US));
  }
}
