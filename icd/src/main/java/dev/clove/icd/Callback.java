package dev.clove.icd;

/** A function of the host, or 0 for none, and the pointer that it wants back. */
record Callback(long function, long data) {
  boolean isPresent() {
    return function != 0;
  }

  /** Calls it, if there is one, with an object. */
  void tell(long handle) {
    if (isPresent()) {
      Native.call(function, handle, data, 0, 0);
    }
  }
}
