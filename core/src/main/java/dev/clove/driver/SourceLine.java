package dev.clove.driver;

import dev.clove.compiler.preprocess.Preprocessor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line as the preprocessor sees it, which splices and comments may spread over several.
 *
 * @param text as it was written, with its line break, but with plain spaces between its tokens
 * @param blank whether it holds only spaces and comments
 * @param directive the word after its {@code #}, or empty
 * @param operand what follows that word, without comments
 */
record SourceLine(String text, boolean blank, String directive, String operand) {
  private static final Pattern DIRECTIVE = Pattern.compile("#\\s*(\\w+)\\s*(.*)", Pattern.DOTALL);

  /** The lines of a text whose breaks are all {@code \n}, and which ends in one. */
  static List<SourceLine> split(String source) {
    var lines = new ArrayList<SourceLine>();
    var text = new StringBuilder(source);
    var code = new StringBuilder();
    int start = 0;
    char quote = 0;
    boolean inComment = false;
    int at = 0;
    while (at < source.length()) {
      char c = source.charAt(at);
      int next = at + 1;
      if (source.startsWith("\\\n", at)) {
        next++;
      } else if (c == '\n') {
        lines.add(of(text.substring(start, next), code.toString().strip()));
        code.setLength(0);
        start = next;
        quote = 0;
        inComment = false;
      } else if (quote == 0 && !inComment && source.startsWith("/*", at)) {
        int end = source.indexOf("*/", at + 2);
        next = end < 0 ? source.length() : end + 2;
        code.append(' ');
      } else if (inComment || (quote == 0 && source.startsWith("//", at))) {
        inComment = true;
      } else if (quote == 0 && Preprocessor.isUnicodeSpace(c)) {
        text.setCharAt(at, ' ');
        code.append(' ');
      } else {
        if (quote != 0 && c == '\\') {
          next++;
        } else if (c == quote) {
          quote = 0;
        } else if (quote == 0 && (c == '"' || c == '\'')) {
          quote = c;
        }
        code.append(source, at, next);
      }
      at = next;
    }
    if (start < source.length()) {
      lines.add(new SourceLine(source.substring(start) + "\n", false, "", ""));
    }
    return lines;
  }

  private static SourceLine of(String text, String code) {
    Matcher matcher = DIRECTIVE.matcher(code);
    return matcher.matches()
        ? new SourceLine(text, false, matcher.group(1), matcher.group(2))
        : new SourceLine(text, code.isEmpty(), "", "");
  }

  /** The number of lines that it takes in its file. */
  long height() {
    return text.chars().filter(c -> c == '\n').count();
  }

  /** How it changes the depth of conditionals. */
  int nesting() {
    return switch (directive) {
      case "if", "ifdef", "ifndef" -> 1;
      case "endif" -> -1;
      default -> 0;
    };
  }

  boolean isPragmaOnce() {
    return directive.equals("pragma") && operand.equals("once");
  }

  boolean isAlternative() {
    return directive.equals("else") || directive.startsWith("elif");
  }
}
