package dev.clove.fuzz;

/**
 * Initialised memory that a work-item may use without a race.
 *
 * @param template the lvalue, with {@code @0} for the index if there is a choice of elements
 * @param length how many elements the index chooses from
 * @param space the qualifiers of a pointer to it; null if its address must not be taken
 */
record Place(String template, Type type, int length, boolean writable, String space) {
  static Place variable(String name, Type type) {
    return new Place(name, type, 1, true, "private");
  }

  static Place readOnly(String text, Type type) {
    return new Place(text, type, 1, false, null);
  }

  static Place array(String name, Type type, int length, String space) {
    return new Place(name + "[@0]", type, length, !space.contains("const"), space);
  }

  /** Whether pointer arithmetic leads from one element to the next. */
  boolean isArray() {
    return space != null && template.endsWith("[@0]");
  }

  String arrayName() {
    return template.substring(0, template.length() - "[@0]".length());
  }
}
