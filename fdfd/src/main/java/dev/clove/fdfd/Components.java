package dev.clove.fdfd;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What can differ from zero, by the device's numbering. In two dimensions the polarisations do not
 * mix, so one that nothing drives takes neither memory nor time.
 *
 * @param varying the axes along which fields change
 * @param electric the components of E
 * @param magnetic the components of H
 */
record Components(List<Integer> varying, List<Integer> electric, List<Integer> magnetic) {
  /** The curl couples the components along axes that vary. Any other stays zero unless driven. */
  static Components of(IntPredicate varies, IntPredicate driven) {
    List<Integer> varying = those(varies);
    boolean coupled = varying.stream().anyMatch(driven::test);
    List<Integer> electric = those(c -> varies.test(c) ? coupled : driven.test(c));
    return new Components(varying, electric, those(c -> !axes(varying, c, electric).isEmpty()));
  }

  /** The axes, in order, of the derivatives in component c of the curl of a field. */
  List<Integer> derivatives(int c, List<Integer> field) {
    return axes(varying, c, field);
  }

  /** The component whose derivative along an axis is part of component c of a curl. */
  static int source(int c, int axis) {
    return 3 - c - axis;
  }

  private static List<Integer> axes(List<Integer> varying, int c, List<Integer> field) {
    return varying.stream().filter(axis -> axis != c && field.contains(source(c, axis))).toList();
  }

  private static List<Integer> those(IntPredicate test) {
    return IntStream.range(0, 3).filter(test).boxed().toList();
  }
}
