package dev.clove.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.clove.Range;
import dev.clove.Scalar;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestFileTest {
  @TempDir Path folder;

  private TestFile read(String text) throws IOException {
    return TestFile.read(Files.writeString(folder.resolve("t.cl"), text));
  }

  private static Data data(String words) {
    var buffer = (TestArgument.OfBuffer) ArgumentParser.parse(0, List.of(words.split(" ")), false);
    return buffer.data();
  }

  @ParameterizedTest
  @CsvSource({"'\n'", "'\r\n'", "' \t\n'"})
  void testsInheritFromTheConfig(String lineEnd) throws IOException {
    String text =
        """
        \uFEFF/*! A comment for Doxygen. */
        /*!
        [config]  # comment
        kernel_name: k
        dimensions: 2
        global_size: 4 6 99
        [test]
        local_size: 2 3 0
        global_offset: 1 2 0
        arg_in: 0 buffer int[3] 1 \\  # comment
                  0x10 \\
                  -3
        [test]
        name: second
        dimensions: 1
        !*/
        """;
    List<TestCase> tests = read(text.replace("\n", lineEnd)).tests();
    assertThat(tests).extracting(TestCase::name).containsExactly("k", "second");
    assertThat(tests).extracting(TestCase::line).containsExactly(7, 13);
    assertThat(tests)
        .extracting(TestCase::range)
        .containsExactly(Range.of(4, 6).withLocal(2, 3).withOffset(1, 2), Range.of(4));
    var buffer = (TestArgument.OfBuffer) tests.getFirst().inputs().get(0);
    assertThat(buffer.data().values()).containsExactly(1, 16, -3);
  }

  @Test
  void aFileOfCommentsThatNeverEndHasNoTests() {
    assertThatExceptionOfType(InvalidTestException.class)
        .isThrownBy(() -> read("/*! ".repeat(1_000_000)))
        .withMessageContaining("has no tests");
  }

  @Test
  void aSourceFileNeedsAPossibleName() {
    assertThatExceptionOfType(InvalidTestException.class)
        .isThrownBy(() -> read("/*!\n[config]\nprogram_source_file: a\0b\n!*/"))
        .withMessageContaining("program_source_file");
  }

  @Test
  void randomValuesTakeNoMemoryUntilTheyAreNeeded() {
    assertThat(data("buffer char[268435456] random").values()).isEmpty();
    assertThat(data("buffer float[9] random").encode().toArray(ValueLayout.JAVA_FLOAT_UNALIGNED))
        .doesNotHaveDuplicates();
  }

  @Test
  void vectorsOfThreeArePaddedAndThePaddingIsNotCompared() {
    Data data = data("buffer uchar3[2] repeat 1 2");
    assertThat(data.encode().toArray(ValueLayout.JAVA_BYTE))
        .containsExactly(1, 2, 1, 0, 2, 1, 2, 0);
    assertThat(data.difference(new byte[] {1, 2, 1, 9, 2, 1, 2, 9})).isEmpty();
    assertThat(data.difference(new byte[] {1, 2, 1, 0, 2, -1, 0, 0}))
        .hasValue("[1].s1 is 255, expected 1; 2 of 6 values differ");
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT, 100, 1, 0.1, false, false",
    "FLOAT, 100, 100.05, 0.1, false, true",
    "FLOAT, -inf, inf, 1e30, true, false",
    "FLOAT, inf, 0x1.fffffep127, 4, true, false",
    "FLOAT, 1, nan, 1e30, false, false",
    "FLOAT, nan, 1, 1e30, true, false",
    "FLOAT, nan, -nan, 0, false, true",
    "FLOAT, 0, -0, 0, true, true",
    "FLOAT, 1, 0x1.000004p0, 2, true, true",
    "FLOAT, 1, 0x1.000004p0, 1, true, false",
    "FLOAT, 0x1p-149, -0x1p-149, 2, true, true",
    "FLOAT, 1, -1, 1000, true, false",
    "DOUBLE, 1, 0x1.0000000000001p0, 0, false, false",
    "DOUBLE, 1e308, -1e308, 16, true, false",
    "HALF, 1, 0x1.004p0, 1, true, true",
    "LONG, 9007199254740992, 9007199254740993, 0, false, false",
    "LONG, 0x7fffffffffffffff, 0x8000000000000000, 1, false, false",
    "ULONG, 0x7fffffffffffffff, 0x8000000000000000, 1, false, true",
    "UINT, 0, -1, 1, false, false",
    "CHAR, 0xff, -1, 0, false, true",
    "INT, 010, 8, 0, false, true"
  })
  void comparisonIsStrict(
      Scalar type,
      String expected,
      String actual,
      BigDecimal amount,
      boolean ulp,
      boolean accepted) {
    var tolerance = new Tolerance(amount, ulp);
    assertThat(tolerance.accepts(type, Numbers.parse(type, expected), Numbers.parse(type, actual)))
        .isEqualTo(accepted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          arg_ot: 0 int 1; unknown key
          1 2 3; key: value
          [tset]; only [test]
          dimensions: 4; 1, 2 or 3
          global_size: 1,2; one to three numbers
          arg_in: int 1; index
          arg_in: 0 bool 1; expected a type
          arg_in: 0 buffer int 1; float[4]
          arg_in: 0 buffer int[2] 1; takes 2 values, not 1
          arg_in: 0 buffer int[0]; size from 1
          arg_in: 0 buffer char[999999999] random; limit of 256 MiB
          arg_in: 0 int 1.5; expected an integer
          arg_in: 0 float 1,5; expected a number
          arg_in: 0 sampler filter_mode LINEAR; normalized_coords is missing
          arg_out: 0 int 1; only a buffer or an image
          arg_out: 0 buffer int[1] random; expected an integer
          arg_out: 0 buffer float[1] 1 tolerance; a number after tolerance
          arg_out: 0 buffer float[1] 1 tolerance 2 ulps; unexpected
          """)
  void mistakesAreReportedWithTheirLine(String line, String cause) {
    assertThatExceptionOfType(InvalidTestException.class)
        .isThrownBy(() -> read("/*!\n[test]\n" + line + "\n!*/"))
        .withMessageContaining(cause)
        .extracting(InvalidTestException::line)
        .isEqualTo(3);
  }
}
