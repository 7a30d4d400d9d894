package dev.clove.icd;

/** The direction of a copy between a memory object and the host. */
enum Transfer {
  READ,
  WRITE;

  void copy(Box object, Box host, Box.Extent extent) {
    if (this == READ) {
      object.copyTo(host, extent);
    } else {
      host.copyTo(object, extent);
    }
  }
}
