package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        #define I get_global_id(0)
        typedef struct { uchar tag; float2 at; struct { int n[2]; } inner; } Thing;
        kernel void scale(global float *x, float by) { x[I] *= by; }
        kernel void count(global int *x, uchar by) { x[I] += by; }
        kernel void wide(global ulong *x, ulong v) { x[I] = v; }
        kernel void ids(global int *x) { x[I - get_global_offset(0)] = I; }
        kernel void triple(global float3 *x, float3 by) { x[I] += by; }
        kernel void conjugate(global double2 *z) { z[I].y = -z[I].y; }
        kernel void pixels(global float4 *f, global uchar4 *b) { f[I].w = 1; b[I] = b[I].zyxw; }
        kernel void unpack(Thing t, global float *x) {
          x[0] = t.tag; x[1] = t.at.y; x[2] = t.inner.n[1];
        }
        kernel void things(global Thing *t, global int *x) { x[I] = t[I].tag + t[I].inner.n[1]; }
        kernel void reverse(global int *x, local int *tile) {
          tile[I] = x[I];
          barrier(CLK_LOCAL_MEM_FENCE);
          x[I] = tile[get_local_size(0) - 1 - I];
        }
        kernel void greet(int n) { printf("hello %d\\n", n); }
        kernel void spin(global volatile int *x) { while (x[0] == 0) {} }
        """);
    Npy.write(folder.resolve("doubles.npy"), HostArray.of(new double[] {1, 2.5, 3, 4, 5, 6}, 2, 3));
    var complex = MemorySegment.ofArray(new float[] {1, 2, 3, -4});
    Npy.write(folder.resolve("complex.npy"), HostArray.of(ElementType.COMPLEX64, complex, 2));
    var pixel = MemorySegment.ofArray(new byte[] {-128, 0, -1, -1});
    Pictures.write(folder.resolve("pixel.png"), HostArray.of(ElementType.UINT8, pixel, 1, 1, 4));
  }

  private Outcome run(String words) {
    return Outcome.of(folder, "run @k.cl " + words + " --device cpu");
  }

  private HostArray saved(String name, String words) throws IOException {
    run(words + " --save " + name + "=@out.npy").succeeded();
    return Npy.read(folder.resolve("out.npy"));
  }

  @Test
  void arraysAreConvertedWithANoteAndKeepTheirShape() throws IOException {
    Outcome outcome = run("scale --global 6 by=2 x=@doubles.npy --save x=@out.npy").succeeded();
    assertThat(outcome.err()).contains("note: x: converted", "from float64 to float32");
    HostArray result = Npy.read(folder.resolve("out.npy"));
    assertThat(result).hasToString("float32[2, 3]");
    assertThat(result.toFloatArray()).containsExactly(2, 5, 6, 8, 10, 12);
  }

  @Test
  void vectorsOfThreeHaveNoPaddingOnTheHost() throws IOException {
    assertThat(saved("x", "triple --global 2 x=@doubles.npy by=10,20,30").toFloatArray())
        .containsExactly(11, 22.5f, 33, 14, 25, 36);
    assertThat(saved("x", "triple --global 2 x=zeros:1,2 by=1,2,3"))
        .hasToString("float32[1, 2, 3]");
  }

  @Test
  void complexValuesStayComplex() throws IOException {
    HostArray result = saved("z", "conjugate --global 2 z=@complex.npy");
    assertThat(result).hasToString("complex128[2]");
    assertThat(result.data().toArray(ValueLayout.JAVA_DOUBLE)).containsExactly(1, -2, 3, 4);
  }

  @Test
  void picturesAreLinearForFloatsAndStoredForBytes() throws IOException {
    String words = "pixels --global 1 f=@pixel.png b=@pixel.png --save b=@swapped.png";
    assertThat(saved("f", words).toFloatArray()).containsExactly(0.2158605f, 0, 1, 1);
    assertThat(Pictures.readBytes(folder.resolve("swapped.png")).toFloatArray())
        .containsExactly(255, 0, 128, 255);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[5]", "{5}"})
  void aListMayHoldOneValue(String list) throws IOException {
    assertThat(saved("x", "count --global 1 by=1 x=" + list).toFloatArray()).containsExactly(6);
  }

  @Test
  void integersKeepAllTheirBits() throws IOException {
    HostArray result = saved("x", "wide --global 1 x=zeros:1 v=18446744073709551613");
    assertThat(result.type()).isEqualTo(ElementType.UINT64);
    assertThat(result.data().toArray(ValueLayout.JAVA_LONG)).containsExactly(-3);
  }

  @Test
  void offsetsAndLocalMemoryReachTheKernel() throws IOException {
    assertThat(saved("x", "ids --global 3 --offset -1 x=zeros:3").toFloatArray())
        .containsExactly(-1, 0, 1);
    assertThat(saved("x", "reverse --global 3 --local 3 x=1,2,3 tile=local:3").toFloatArray())
        .containsExactly(3, 2, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"t=7,0,1.5,0,9", "t={7,{0,1.5},{0,9}}", "t.at=0,1.5 t.inner.n=0,9 t.tag=7"})
  void structsAreGivenInOrderOrByName(String words) throws IOException {
    assertThat(saved("x", "unpack --global 1 x=zeros:3 " + words).toFloatArray())
        .containsExactly(7, 1.5f, 9);
  }

  @Test
  void buffersOfStructsAreSavedAsBytes() throws IOException {
    assertThat(saved("t", "things --global 2 t=1,0,0,0,20,3,0,0,0,40 x=zeros:2"))
        .hasToString("uint8[2, 24]");
    assertThat(saved("x", "things --global 2 t=@out.npy x=zeros:2").toFloatArray())
        .containsExactly(21, 43);
  }

  @Test
  void randomBuffersRepeatAndStayInTheUnitInterval() throws IOException {
    double[] first = saved("x", "scale --global 1 x=random:999 by=1").toDoubleArray();
    assertThat(saved("x", "scale --global 1 x=random:999 by=1").toDoubleArray()).isEqualTo(first);
    assertThat(Arrays.stream(first).distinct())
        .hasSizeGreaterThan(990)
        .allMatch(v -> v >= 0 && v < 1);
  }

  @Test
  void repeatsAreTimedAndDoNotChangeWhatIsSaved() throws IOException {
    Outcome outcome =
        run("count --global 2 x=1,2 by=1 --repeat 3 --json --save x=@out.npy").succeeded();
    assertThat(outcome.out())
        .hasLineCount(1)
        .startsWith("{\"device\":\"cpu\"")
        .contains("\"build_ms\":", "\"first_ms\":", "\"min_ms\":", "\"median_ms\":");
    assertThat(Npy.read(folder.resolve("out.npy")).toFloatArray()).containsExactly(2, 3);
  }

  @Test
  void aFaultSavesNothing() {
    Outcome outcome = run("scale --global 9 x=zeros:8 by=1 --save x=@out.npy --json");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).contains("\"error\":", "scale", "k.cl:3");
    assertThat(outcome.err()).doesNotContain("\tat ");
    assertThat(folder.resolve("out.npy")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "driver:pocl"})
  void whatAKernelPrintsStaysOutOfTheJson(String device) throws Exception {
    String line = "dev.clove.cli.Main run k.cl greet --global 1 n=7 --json --device " + device;
    Outcome outcome = Outcome.of(folder, Outcome.java(line.split(" ")));
    assumeFalse(outcome.err().contains("there is no device"), "PoCL is not installed");
    assertThat(outcome.succeeded().out()).startsWith("{\"device\":").hasLineCount(1);
    assertThat(outcome.err()).contains("hello 7");
  }

  @Test
  void anEndlessKernelTimesOut() throws Exception {
    String line =
        "dev.clove.cli.Main run k.cl spin --global 1 x=zeros:1 --timeout 0.2 --save x=out.npy --device cpu";
    Outcome outcome = Outcome.of(folder, Outcome.java(line.split(" ")));
    assertThat(outcome.err()).contains("kernel 'spin' timed out after 0.2 s");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(folder.resolve("out.npy")).doesNotExist();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void controlCEndsAnEndlessKernelAndSavesNothing() throws Exception {
    Files.writeString(
        folder.resolve("loud.cl"),
        "kernel void f(global int *x) { printf(\"go\\n\"); while (!x[0]) x[1]++; }");
    String line =
        "dev.clove.cli.Main run loud.cl --global 1 x=zeros:2 --save x=out.npy --device cpu";
    ProcessBuilder java = Outcome.java(line.split(" ")).directory(folder.toFile());
    // A shell starts background jobs with SIGINT ignored, and children inherit that.
    java.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process child = java.start();
    try {
      assertThat(child.inputReader().readLine()).isEqualTo("go");
      new ProcessBuilder("sh", "-c", "kill -INT " + child.pid()).start().waitFor();
      assertThat(child.waitFor()).isEqualTo(130);
    } finally {
      child.destroyForcibly();
    }
    assertThat(folder).isDirectoryNotContaining("glob:**out.npy*");
  }

  @Test
  void anEndlessTestTimesOutAndTheNextRuns() throws IOException {
    Files.writeString(
        folder.resolve("tests.cl"),
        """
        /*!
        [test]
        arg_in: 0 buffer int[2] 1 0
        [test]
        arg_in: 0 buffer int[2] 0 0
        [test]
        arg_in: 0 buffer int[2] 1 0
        !*/
        kernel void f(global int *x) { while (!x[0]) x[1]++; }
        """);
    Outcome outcome = Outcome.of(folder, "test @tests.cl --timeout 3 --device cpu");
    assertThat(outcome.out()).contains("timed out after 3.0 s", "2 passed, 1 failed");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          --global 1; name a kernel
          nope --global 1; no kernel 'nope'
          scale x=zeros:1 by=1; --global
          scale --global 1,two x=zeros:1 by=1; --global takes whole numbers
          scale --global 0 x=zeros:1 by=1; must be positive
          scale --global 1,1,1,1 x=zeros:1 by=1; 1, 2 or 3 dimensions
          scale --global 6 --local 4 x=zeros:6 by=1; does not divide
          scale --global 1 x=zeros:1; no value for 'by'
          scale --global 1 x=zeros:1 by=1 y=2; no parameter 'y'
          scale --global 1 x=zeros:1 by=1 by=2; 'by' is given twice
          scale --global 1 x=zeros:1 by; expected NAME=VALUE
          scale --global 1 x=zeros:1 by=abc; parameter 'by' (float): expected a number
          scale --global 1 x=zeros:1 by=1,5; float takes 1 value, not 2
          scale --global 1 x=zeros:1 by=1e40; outside the range of float
          scale --global 1 x=zeros:0 by=1; must be positive
          scale --global 1 x=zeros:4294967296,4294967296 by=1; too large
          scale --global 1 x=4 by=1; expected zeros:SHAPE
          scale --global 1 x=local:4 by=1; expected zeros:SHAPE
          scale --global 1 x=@none.npy by=1; none.npy: no such file
          scale --global 1 x=@pixel.png by=1; float4 or uchar4
          scale --global 1 x=@complex.npy by=1; imaginary part
          scale --global 1 x=zeros:1 by=1 --repeat 0; --repeat
          scale --global 1 x=zeros:1 by=1 --timeout 0; --timeout
          scale --global 1 x=zeros:1 by=1 --save by=@a.npy; no buffer or image
          scale --global 1 x=zeros:1 by=1 --save x=@a.txt; must end in .npy
          scale --global 1 x=zeros:1 by=1 --save x=@no/a.npy; there is no folder
          scale --global 1 x=zeros:1 by=1 --save x=@a.png; height,width
          scale --global 1 x=zeros:1 by=1 --save @a.npy; NAME=FILE
          count --global 1 x=zeros:1 by=256; outside the range of uchar
          count --global 1 x=zeros:1 by=1.5; expected an integer
          count --global 1 x=@doubles.npy by=1; element 1 is 2.5
          conjugate --global 1 z=@doubles.npy; last axis
          triple --global 1 x=zeros:1 by=1,2; float3 takes 3 values, not 2
          reverse --global 1 x=zeros:1 tile=zeros:1; local:ELEMENTS
          unpack --global 1 x=zeros:3 t.tag=1; 'at'
          unpack --global 1 x=zeros:3 t.nope=1; no member 'nope'
          """)
  void aWrongCallGetsOneMessage(String words, String cause) {
    run(words).refused(cause);
  }
}
