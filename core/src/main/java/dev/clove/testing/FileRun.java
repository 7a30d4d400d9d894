package dev.clove.testing;

import dev.clove.BuildException;
import dev.clove.BuildOption;
import dev.clove.CancelledException;
import dev.clove.CheckException;
import dev.clove.CloveException;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Source;
import dev.clove.testing.TestResult.Status;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Builds one file's program and runs its tests. */
record FileRun(Device device, TestFile file, Deadline deadline) {
  List<TestResult> results(Predicate<String> hasExtension) {
    Optional<String> unmet = file.requirements().unmet(device.info(), hasExtension);
    if (unmet.isPresent()) {
      return all(Status.SKIPPED, unmet.get());
    }
    Program program;
    try {
      program = build();
    } catch (BuildException | IllegalArgumentException e) {
      return file.expectBuildFailure()
          ? all(Status.PASSED, "")
          : all(Status.FAILED, "does not build:\n" + e.getMessage());
    } catch (RuntimeException | VirtualMachineError | AssertionError | LinkageError e) {
      return all(Status.FAILED, describe(e));
    }
    if (file.expectBuildFailure()) {
      return all(Status.FAILED, "builds, but expect_build_fail is set");
    }
    if (file.tests().isEmpty()) {
      return all(Status.PASSED, "");
    }
    return file.tests().stream().map(test -> run(program, test)).toList();
  }

  private Program build() {
    deadline.checkNotStuck();
    Program program =
        device.compile(Source.file(file.source()), BuildOption.parse(file.buildOptions()));
    if (file.tests().isEmpty()) {
      program.kernelNames().forEach(name -> program.kernel(name).explain());
    }
    return program;
  }

  private TestResult run(Program program, TestCase test) {
    try {
      deadline.checkNotStuck();
      Kernel kernel = test.kernel().map(program::kernel).orElseGet(program::kernel);
      long group =
          IntStream.range(0, 3)
              .mapToLong(dimension -> test.range().local(dimension).orElse(1))
              .reduce(1, Math::multiplyExact);
      if (group > kernel.maxGroupSize()) {
        return result(test, Status.SKIPPED, "needs work-groups of " + group + " items");
      }
      try (var launch = new TestLaunch(kernel, test, deadline)) {
        List<String> differences = launch.differences();
        if (differences.isEmpty() != test.expectFailure()) {
          return result(test, Status.PASSED, "");
        }
        return result(
            test,
            Status.FAILED,
            test.expectFailure()
                ? "gives the listed values, but expect_test_fail is set"
                : String.join("\n", differences));
      }
    } catch (CheckException e) {
      return found(test, describe(e), e);
    } catch (CancelledException e) {
      // Closing the launch's queue has reported what check had found when the time was up.
      return e.getSuppressed().length > 0 && e.getSuppressed()[0] instanceof CheckException sofar
          ? found(test, describe(e) + "\n" + describe(sofar), sofar)
          : result(test, Status.FAILED, describe(e));
    } catch (RuntimeException | VirtualMachineError | AssertionError | LinkageError e) {
      return result(test, Status.FAILED, describe(e));
    }
  }

  private TestResult found(TestCase test, String detail, CheckException found) {
    return new TestResult(
        file.path(), test.line(), test.name(), Status.FAILED, detail, found.findings());
  }

  /** Even a fault in the compiler fails one test, and leaves the others to run. */
  private static String describe(Throwable failure) {
    if (failure instanceof CloveException || failure instanceof IllegalArgumentException) {
      return String.valueOf(failure.getMessage());
    }
    StackTraceElement[] trace = failure.getStackTrace();
    return "internal error: " + failure + (trace.length == 0 ? "" : " at " + trace[0]);
  }

  private List<TestResult> all(Status status, String detail) {
    return file.tests().isEmpty()
        ? List.of(new TestResult(file.path(), 0, file.name(), status, detail))
        : file.tests().stream().map(test -> result(test, status, detail)).toList();
  }

  private TestResult result(TestCase test, Status status, String detail) {
    return new TestResult(file.path(), test.line(), test.name(), status, detail);
  }
}
