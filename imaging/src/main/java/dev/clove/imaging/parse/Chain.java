package dev.clove.imaging.parse;

import dev.clove.imaging.Graph;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * GEGL's chains.
 *
 * <pre>
 * chain = { OPERATION | PROPERTY=VALUE | "id=" NAME | "ref=" NAME | "aux=[" chain "]" }
 * </pre>
 *
 * <p>Each operation takes the one before as its input. {@code id} names the result so far, and
 * {@code ref} goes on from a named result. A number that ends in {@code rel} counts heights of the
 * input.
 */
public final class Chain {
  private static final Pattern WORD =
      Pattern.compile(
          "(?:[^\\s'\"(]++|'[^']*+'|\"[^\"]*+\"|\\([^()]*+\\)|\\()++|(\\S)",
          Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
  private static final Pattern RELATIVE =
      Pattern.compile("([-+]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)rel");
  private static final String OPEN = "aux=[";

  private final Map<String, Draft> ids = new HashMap<>();

  /** The operations whose {@code aux} is open, the innermost first. */
  private final Deque<Draft> owners = new ArrayDeque<>();

  private @Nullable Draft current;

  private final @Nullable Graph input;

  private Chain(@Nullable Graph input) {
    this.input = input;
  }

  /** Cuts text at the spaces that lie outside quotes and parentheses. */
  public static List<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(
            word -> {
              if (word.group(1) != null) {
                throw new IllegalArgumentException(
                    "a " + word.group(1) + " in the chain is not closed");
              }
              return QUOTED.matcher(word.group()).replaceAll("$1$2");
            })
        .toList();
  }

  /** A lone word is cut up, since it is a whole chain that was quoted. */
  public static Graph parse(@Nullable Graph input, List<String> words) {
    var chain = new Chain(input);
    chain.current = input == null ? null : Draft.of(input);
    (words.size() == 1 ? words(words.getFirst()) : words).forEach(chain::word);
    if (!chain.owners.isEmpty()) {
      throw new IllegalArgumentException("an aux=[ has no ]");
    }
    if (chain.current == null) {
      throw new IllegalArgumentException("the chain is empty");
    }
    return chain.current.build(chain.ids);
  }

  /**
   * Brackets may touch the words inside them. One that a value itself opened belongs to the value.
   */
  private void word(String word) {
    int start = 0;
    for (; word.startsWith(OPEN, start); start += OPEN.length()) {
      owners.push(operation(OPEN));
      current = null;
    }
    String rest = word.substring(start);
    int unmatched = rest.replace("[", "").length() - rest.replace("]", "").length();
    int closed = 0;
    while (closed < unmatched && rest.charAt(rest.length() - 1 - closed) == ']') {
      closed++;
    }
    bare(rest.substring(0, rest.length() - closed));
    for (; closed > 0; closed--) {
      close();
    }
  }

  private void bare(String word) {
    if (word.contains("=")) {
      int equals = word.indexOf('=');
      assign(word.substring(0, equals), word.substring(equals + 1));
    } else if (!word.isBlank()) {
      Draft next = Draft.operation("", word);
      next.input = current;
      current = next;
    }
  }

  private void close() {
    if (owners.isEmpty()) {
      throw new IllegalArgumentException("a ] has no aux=[");
    }
    if (current == null) {
      throw new IllegalArgumentException("an aux=[ ] is empty");
    }
    owners.getFirst().aux = current;
    current = owners.pop();
  }

  private void assign(String key, String value) {
    switch (key) {
      case "id" -> {
        if (current == null) {
          throw new IllegalArgumentException(
              "id=" + value + " comes before anything that it could name");
        }
        ids.put(value, current);
      }
      case "ref" -> current = ids.getOrDefault(value, Draft.reference("", value));
      case "aux" ->
          throw new IllegalArgumentException(
              "aux takes a chain in brackets, such as aux=[ load path=a.png ]");
      case "opi" -> {} // The version of an operation, which GEGL writes when it saves a chain.
      default -> {
        Draft owner = operation(key + "=" + value);
        owner.properties.put(key, absolute(value, owner, key));
      }
    }
  }

  private String absolute(String value, Draft owner, String key) {
    Matcher relative = RELATIVE.matcher(value);
    if (!relative.matches() || !Number.class.isAssignableFrom(owner.typeOf(key))) {
      return value;
    }
    if (input == null || input.bounds().isUnbounded()) {
      throw new IllegalArgumentException(
          key + "=" + value + " is a share of the input's height, so it needs a bounded input");
    }
    double pixels = Double.parseDouble(relative.group(1)) * input.bounds().height();
    return owner.typeOf(key) == Integer.class
        ? Long.toString((long) pixels)
        : Double.toString(pixels);
  }

  private Draft operation(String word) {
    if (current == null || !current.isOperation()) {
      throw new IllegalArgumentException("'" + word + "' must follow an operation");
    }
    return current;
  }
}
