package dev.clove.bench;

import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.util.List;

/** Workloads for the tests of reports. Only this package can make one. */
public final class TinyWorkloads {
  private TinyWorkloads() {}

  /** One workload, which stores a float. */
  public static List<Workload> storing(String value) {
    Source source = Source.of("kernel void k(global float *out) { *out = " + value + "; }");
    List<Object> arguments = List.of(new Workload.Output(Scalar.FLOAT, 1, 0));
    return List.of(new Workload("store", source, List.of(), "k", Range.of(1), arguments));
  }
}
