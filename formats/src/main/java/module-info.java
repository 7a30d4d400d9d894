/** Host arrays to and from {@code .npy} and image files. */
module dev.clove.formats {
  requires java.desktop;
  requires static transitive org.jspecify;
}
