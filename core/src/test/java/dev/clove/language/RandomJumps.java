package dev.clove.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;

/**
 * A random function with gotos and case labels at any depth, as OpenCL C and as a flat list of
 * steps. It hashes the path that it takes, and its fuel makes it end.
 */
final class RandomJumps {
  private static final int LABELS = 5;
  private static final int FUEL = 40;

  /** Goes to the target if the action gives true. */
  private record Step(BooleanSupplier action, Object target) {}

  private record Enclosing(Object end, Object next, Map<Integer, Object> cases) {}

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<Step> steps = new ArrayList<>();
  private final Map<Object, Integer> places = new HashMap<>();
  private int hash;
  private int fuel;

  RandomJumps(long seed) {
    random = new Random(seed);
    block(0, new Enclosing(null, null, null));
    for (int label = 0; label < LABELS; label++) {
      label(label);
    }
  }

  String source(String name) {
    return "uint %s(uint h) {\nint fuel = %d;\n%sreturn h;\n}\n".formatted(name, FUEL, text);
  }

  int run(int start) {
    hash = start;
    fuel = FUEL;
    int at = 0;
    while (at < steps.size()) {
      Step step = steps.get(at);
      at = step.action.getAsBoolean() ? places.get(step.target) : at + 1;
    }
    return hash;
  }

  private void place(Object label) {
    places.put(label, steps.size());
  }

  private void jump(Object target) {
    steps.add(new Step(() -> true, target));
  }

  private void label(int number) {
    if (places.putIfAbsent(number, steps.size()) == null) {
      text.append("label").append(number).append(": ;\n");
    }
  }

  private void mix() {
    int salt = random.nextInt(1000);
    text.append("h = h * 1664525 + ").append(salt);
    steps.add(
        new Step(
            () -> {
              hash = hash * 1664525 + salt;
              return false;
            },
            null));
  }

  private void unless(Object target) {
    int bit = 8 + random.nextInt(20);
    text.append("fuel-- > 0 && h >> ").append(bit).append(" & 3");
    steps.add(new Step(() -> !(fuel-- > 0 && (hash >>> bit & 3) != 0), target));
  }

  private void block(int depth, Enclosing enclosing) {
    text.append("{\n");
    for (int count = depth == 0 ? 8 : 1 + random.nextInt(4); count > 0; count--) {
      statement(depth, enclosing);
      mix();
      text.append(";\n");
    }
    if (enclosing.end != null && random.nextInt(4) == 0) {
      text.append("break;\n");
      jump(enclosing.end);
    }
    text.append("}\n");
  }

  private void statement(int depth, Enclosing enclosing) {
    switch (random.nextInt(depth < 3 ? 10 : 6)) {
      case 0 -> label(random.nextInt(LABELS));
      case 1 -> {
        int label = random.nextInt(LABELS);
        leave("goto label" + label, label);
      }
      case 2 -> leave("break", enclosing.end);
      case 3 -> leave("continue", enclosing.next);
      case 4, 5 -> caseLabel(enclosing);
      case 6 -> branch(depth + 1, enclosing);
      case 7, 8 -> loop(depth + 1, enclosing);
      default -> select(depth + 1, enclosing);
    }
  }

  private void leave(String statement, Object target) {
    if (target != null) {
      Object past = new Object();
      text.append("if (");
      unless(past);
      text.append(") ").append(statement).append(";\n");
      jump(target);
      place(past);
    }
  }

  /** The value 4 stands for the default. */
  private void caseLabel(Enclosing enclosing) {
    int value = random.nextInt(5);
    Object label = new Object();
    if (enclosing.cases != null && enclosing.cases.putIfAbsent(value, label) == null) {
      text.append(value == 4 ? "default" : "case " + value).append(": ;\n");
      place(label);
    }
  }

  private void branch(int depth, Enclosing enclosing) {
    Object otherwise = new Object();
    Object end = new Object();
    text.append("if (");
    unless(otherwise);
    text.append(")");
    block(depth, enclosing);
    jump(end);
    place(otherwise);
    text.append("else ");
    block(depth, enclosing);
    place(end);
  }

  private void loop(int depth, Enclosing outer) {
    Enclosing inner = new Enclosing(new Object(), new Object(), outer.cases);
    Object top = new Object();
    place(top);
    if (random.nextBoolean()) {
      place(inner.next);
      text.append("while (");
      unless(inner.end);
      text.append(")");
      block(depth, inner);
    } else {
      text.append("do ");
      block(depth, inner);
      place(inner.next);
      text.append("while (");
      unless(inner.end);
      text.append(");\n");
    }
    jump(top);
    place(inner.end);
  }

  private void select(int depth, Enclosing outer) {
    Enclosing inner = new Enclosing(new Object(), outer.next, new HashMap<>());
    Object dispatch = new Object();
    jump(dispatch);
    text.append("switch (h >> 30) {\n");
    for (int count = random.nextInt(4); count > 0; count--) {
      caseLabel(inner);
      block(depth, inner);
    }
    text.append("}\n");
    jump(inner.end);
    place(dispatch);
    inner.cases.forEach((value, label) -> steps.add(new Step(() -> hash >>> 30 == value, label)));
    jump(inner.cases.getOrDefault(4, inner.end));
    place(inner.end);
  }
}
