package dev.clove.testing;

import static dev.clove.testing.TestResult.Status.FAILED;
import static dev.clove.testing.TestResult.Status.INVALID;
import static dev.clove.testing.TestResult.Status.PASSED;
import static dev.clove.testing.TestResult.Status.SKIPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelTestsTest {
  private static final String KERNEL =
      "kernel void add(global int *x, int n) { x[get_global_id(0)] += n; }";

  @TempDir Path folder;
  @AutoClose final Device device = Device.open("cpu");

  /** A bar stands for a line break. */
  private List<TestResult> run(String header, String source) throws IOException {
    Files.writeString(
        folder.resolve("t.cl"), "/*!\n" + header.replace('|', '\n') + "\n!*/" + source);
    return KernelTests.on(device).run(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          [config]; PASSED; ''
          [config]|expect_build_fail: true; FAILED; builds, but
          [config]|expect_build_fail: true|build_options: -D int=oops; PASSED; ''
          [config]|build_options: -D int=oops; FAILED; does not build
          [config]|require_device_extensions: cl_khr_fp64; PASSED; ''
          [config]|require_device_extensions: cl_khr_fp64 cl_acme_magic; SKIPPED; needs cl_acme_magic
          [config]|device_regex: ^gfx; SKIPPED; devices named
          [config]|clc_version_min: 20; SKIPPED; OpenCL C 2.0
          [test]|arg_in: 1 int 2|arg_in: 0 buffer int[1] 5|arg_out: 0 buffer uchar[4] 7 0 0 0; PASSED; ''
          [test]|arg_in: 1 int 2|arg_out: 0 buffer int[2] 2 2; FAILED; x[1] is 0, expected 2
          [test]|expect_test_fail: true|arg_in: 1 int 2|arg_out: 0 buffer int[1] 3; PASSED; ''
          [test]|expect_test_fail: true|arg_in: 1 int 2|arg_out: 0 buffer int[1] 2; FAILED; expect_test_fail
          [test]|arg_out: 0 buffer int[1] 2; FAILED; argument 1
          [test]|arg_in: 1 long 2|arg_out: 0 buffer int[1] 2; FAILED; expected 4 bytes
          [test]|arg_in: 1 float 0|arg_out: 0 buffer int[1] 0|arg_in: 2 int 0; FAILED; no argument 2
          [test]|kernel_name: sub; FAILED; no kernel
          [test]|global_size: 1000000|local_size: 1000000; SKIPPED; work-groups of 1000000
          [test]|arg_in: 0 buffer int[2] 1 2|arg_out: 0 buffer int[1] 1; INVALID; 8 bytes
          """)
  void outcomes(String header, TestResult.Status status, String detail) throws IOException {
    assertThat(run(header, KERNEL))
        .singleElement()
        .satisfies(result -> assertThat(result.detail()).contains(detail))
        .extracting(TestResult::status)
        .isEqualTo(status);
  }

  @Test
  void aFaultFailsOnlyItsOwnTest() throws IOException {
    String test = "[test]|arg_in: 1 int 2|arg_out: 0 buffer int[1] 2|";
    List<TestResult> results = run(test + "global_size: 2|" + test, KERNEL);
    assertThat(results).extracting(TestResult::status).containsExactly(FAILED, PASSED);
    assertThatThrownBy(results.getFirst()::check).hasMessageContaining("t.cl:2");
  }

  @Test
  void bareFilesNameTheirSourceAndResultsKeepTheirOrder() throws IOException {
    Files.writeString(folder.resolve("k.cl"), KERNEL);
    for (int n = 1; n <= 3; n++) {
      Files.writeString(
          folder.resolve(n + ".program_test"),
          "[config]\nprogram_source_file: \"k.cl\"\n[test]\narg_in: 1 int 1\narg_out: 0 buffer int[1] "
              + n);
    }
    Files.writeString(folder.resolve("4.program_test"), "[config]\nprogram_source_file: none.cl");
    Path list =
        Files.writeString(
            folder.resolve("list"), "# why\n1.program_test :: a\n2.program_test :: b");
    assertThat(KernelTests.on(device).withKnownWrong(list).run(folder))
        .extracting(TestResult::status)
        .containsExactly(PASSED, SKIPPED, FAILED, INVALID);
  }
}
