package dev.clove.imaging.engine;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Joins files of OpenCL C into one text. A user's file comes last, so that its macros reach no
 * other, and the built-in functions' names are renamed within it, so that it may use them too.
 */
final class Inclusion {
  private static final Pattern FUNCTION = Pattern.compile("(?m)^\\w+ (?!clove_)(\\w+)\\(");
  private static final String FILTER = "CLOVE_FILTER";
  private static final String RENAMED = "clove_own_";

  private Inclusion() {}

  /** The text of a file, whose diagnostics keep its name and lines. */
  static String of(Code file) {
    return "#line 1 \"%s\"\n%s\n"
        .formatted(file.name().replaceAll("[\\\\\"\\p{Cntrl}]", "/"), file.text());
  }

  /** What the code that follows the files calls a function by. */
  static String nameOf(Call call) {
    return call.code().builtIn() ? call.function() : FILTER;
  }

  /** The file of a user's function, to follow these built-in ones. */
  static String apartFrom(List<Code> builtIn, Call filter) {
    List<String> taken =
        builtIn.stream()
            .flatMap(file -> FUNCTION.matcher(file.text()).results())
            .map(function -> function.group(1))
            .distinct()
            .toList();
    var text = new StringBuilder();
    taken.forEach(name -> text.append("#define %s %s%1$s\n".formatted(name, RENAMED)));
    text.append(of(filter.code()));
    taken.forEach(name -> text.append("#undef %s\n".formatted(name)));
    String prefix = taken.contains(filter.function()) ? RENAMED : "";
    return text.append("#define %s %s%s\n".formatted(FILTER, prefix, filter.function())).toString();
  }
}
