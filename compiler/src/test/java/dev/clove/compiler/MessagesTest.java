package dev.clove.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Diagnostic;
import dev.clove.compiler.source.Diagnostic.Severity;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Each file gets the messages that its comments ask for, in their order, and no other. */
class MessagesTest {
  static final List<String> FILES =
      List.of(
          "syntax",
          "specifiers",
          "expressions",
          "vectors",
          "declarations",
          "statements",
          "unsupported",
          "halves",
          "linking",
          "warnings",
          "constants");

  private static final Pattern EXPECTATION = Pattern.compile("// (error|warning): (.*)");

  @ParameterizedTest
  @FieldSource("FILES")
  void messagesAreThoseInTheComments(String file) throws IOException {
    String text = read(file);
    List<Diagnostic> messages =
        messages(text).stream().filter(message -> message.severity() != Severity.NOTE).toList();
    for (Diagnostic message : messages) {
      Matcher expected = EXPECTATION.matcher(message.position().lineText());
      assertThat(expected.find()).as(message.render()).isTrue();
      assertThat(message.severity().name())
          .as(message.render())
          .isEqualToIgnoringCase(expected.group(1));
      assertThat(message.message()).contains(expected.group(2));
    }
    assertThat(messages.stream().map(message -> message.position().lineText()))
        .containsExactlyElementsOf(text.lines().filter(EXPECTATION.asPredicate()).toList());
  }

  @ParameterizedTest
  @FieldSource("FILES")
  void textWithPiecesCutOutGetsMessagesOrValidCode(String file) throws IOException {
    List<String> lines = read(file).replaceAll("//.*", "").lines().toList();
    String text = String.join("\n", lines);
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      int start = random.nextInt(text.length() - 8);
      String cut = text.substring(0, start) + text.substring(start + 1 + random.nextInt(8));
      assertThat(messages(cut))
          .allSatisfy(message -> assertThat(message.message()).doesNotContain("<invalid>", "{}"));
    }
  }

  @Test
  void aMissingSemicolonIsShownWhereItBelongs() {
    assertThatThrownBy(() -> Compiling.compile("void f(int n) {\n  n = 12\n}"))
        .hasMessage(
            """
            test.cl:2:9: error: expected ';' after expression
              n = 12
                    ^\
            """);
  }

  private static List<Diagnostic> messages(String text) {
    try {
      return Compiling.compile(text).warnings();
    } catch (CompileException failure) {
      return failure.diagnostics();
    }
  }

  private static String read(String file) throws IOException {
    try (InputStream stream =
        MessagesTest.class.getResourceAsStream("diagnostics/" + file + ".cl")) {
      return new String(stream.readAllBytes(), UTF_8);
    }
  }
}
