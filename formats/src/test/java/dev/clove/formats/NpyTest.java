package dev.clove.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NpyTest {
  @TempDir Path folder;

  private Path file(String descr, String fortran, String shape, String data) throws IOException {
    String dict =
        "{'descr': %s, 'fortran_order': %s, 'shape': %s}".formatted(descr, fortran, shape);
    String text = "\u0093NUMPY\1\0" + (char) dict.length() + "\0" + dict + data;
    return Files.writeString(folder.resolve("a.npy"), text, ISO_8859_1);
  }

  @Test
  void bigEndianFortranOrderComesOutPlain() throws IOException {
    HostArray array = Npy.read(file("'>i2'", "True", "(2L, 3L)", "\0\1\0\4\0\2\0\5\0\3\1\0"));
    assertThat(array).hasToString("int16[2, 3]");
    assertThat(array.toDoubleArray()).containsExactly(1, 2, 3, 4, 5, 256);
  }

  @Test
  void largeSingleAndEmptyArraysSurvive() throws IOException {
    double[] many = IntStream.range(0, 100_003).asDoubleStream().toArray();
    Path file = folder.resolve("a.npy");
    for (HostArray array :
        List.of(
            HostArray.of(many, many.length),
            HostArray.of(new double[] {7}),
            HostArray.zeros(ElementType.FLOAT32, 0, 3))) {
      Npy.write(file, array);
      assertThat(Npy.read(file).shape()).isEqualTo(array.shape());
      assertThat(Npy.read(file).toDoubleArray()).isEqualTo(array.toDoubleArray());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "'|O'; (1,); pickled",
        "[('x', '<f4')]; (1,); structured",
        "'<U3'; (1,); text",
        "'<f16'; (1,); long doubles",
        "'<f4'; (3,); truncated",
        "'<f4'; (100000000000,); truncated",
        "'<f4'; (-1,); impossible shape",
        "'<f4'; (4294967296, 4294967296); impossible shape",
        "'<f4'; 3; no 'shape'"
      })
  void badFilesNameTheCause(String descr, String shape, String cause) throws IOException {
    Path file = file(descr, "False", shape, "12345678");
    assertThatThrownBy(() -> Npy.read(file))
        .isInstanceOf(FormatException.class)
        .hasMessageContainingAll("a.npy", cause);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void laterVersionsComeOutPlain(int version) throws IOException {
    String dict = "{'descr': '<i2', 'fortran_order': False, 'shape': (2,)}";
    String start = "\u0093NUMPY" + (char) version + "\0";
    Path file = folder.resolve("a.npy");
    Files.writeString(
        file, start + (char) dict.length() + "\0\0\0" + dict + "\1\0\0\1", ISO_8859_1);
    assertThat(Npy.read(file).toDoubleArray()).containsExactly(1, 256);
    Files.writeString(file, start + "\0\0\0\1" + dict, ISO_8859_1);
    assertThatThrownBy(() -> Npy.read(file)).hasMessageContaining("limit of 65535");
  }

  @Test
  void axesHaveALimit() throws IOException {
    Path file = file("'|u1'", "True", "(" + "1,".repeat(65) + ")", "x");
    assertThatThrownBy(() -> Npy.read(file)).hasMessageContaining("limit of 64");
  }

  @Test
  void everyTruncationIsRefused() throws IOException {
    Path file = folder.resolve("a.npy");
    Npy.write(file, HostArray.of(new float[3], 3));
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Npy.read(file)).isInstanceOf(FormatException.class);
    }
  }

  @Test
  void everyLayoutThatNumPyWritesComesBackAsItsPlainFile() throws Exception {
    numpy(
        """
        for t in '? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 c8 c16'.split():
            a = np.arange(24).reshape(2, 3, 4) * 5
            a = (a - 2j * a if t[0] == 'c' else a).astype(t)
            np.save(f'{a.dtype}.npy', a)
            for i, b in enumerate([a, a.astype('>' + t), np.asfortranarray(a.astype('>' + t))]):
                with open(f'{a.dtype}-{i}.npy', 'wb') as f:
                    np.lib.format.write_array(f, b, (i + 1, 0))
        """);
    for (ElementType type : ElementType.values()) {
      HostArray plain = Npy.read(folder.resolve(type + ".npy"));
      assertThat(plain).hasToString(type + "[2, 3, 4]");
      assertThat(plain.getDouble(23)).isEqualTo(type == ElementType.BOOL ? 1 : 115);
      for (int i = 0; i < 3; i++) {
        Npy.write(folder.resolve("ours.npy"), Npy.read(folder.resolve(type + "-" + i + ".npy")));
        assertThat(folder.resolve("ours.npy"))
            .hasSameBinaryContentAs(folder.resolve(type + ".npy"));
      }
    }
  }

  private void numpy(String script) throws InterruptedException {
    var problems = new StringBuilder();
    for (String python : List.of("python3", "/usr/bin/python3")) {
      try {
        Process process =
            new ProcessBuilder(python, "-c", "import numpy as np\n" + script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() == 0) {
          return;
        }
        assertThat(output).contains("No module named");
        problems.append(output);
      } catch (IOException e) {
        problems.append(e.getMessage());
      }
    }
    abort("NumPy is not installed: " + problems);
  }
}
