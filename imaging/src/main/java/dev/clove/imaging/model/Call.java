package dev.clove.imaging.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A function and its arguments, which reach it at run time, so that other values need no other
 * program.
 *
 * <ul>
 *   <li>{@code Integer}, {@code Boolean} and an enum's ordinal are {@code int}; {@code Long} is
 *       {@code long}; {@code Float} and {@code Double} are {@code float}.
 *   <li>A {@code Colour} is a {@code float4}, linear and straight.
 *   <li>{@code float[]} and {@code int[]} are {@code global const} pointers.
 *   <li>{@link Constant} and {@link Extremes} are as they say.
 * </ul>
 *
 * @param defines macros for the file, which only a gather or a sweep may have
 */
public record Call(
    Code code, String function, List<Object> arguments, Map<String, Integer> defines) {
  /** A number, flag or enum written into the program, where it folds branches and unrolls loops. */
  public record Constant(Object value) {}

  /** Two {@code float4} arguments: each channel's least and greatest value in a plane's bounds. */
  public record Extremes(Plane plane) {}

  public static Constant constant(Object value) {
    return new Constant(value);
  }

  /** With a macro, such as the length of a private array. */
  public Call define(String name, int value) {
    var all = new TreeMap<>(defines);
    all.put(name, value);
    return new Call(code, function, arguments, all);
  }
}
