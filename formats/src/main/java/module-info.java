/** Host arrays to and from {@code .npy} and image files. */
@SuppressWarnings("requires-automatic") // TwelveMonkeys names its modules in its manifests.
module dev.clove.formats {
  requires com.twelvemonkeys.imageio.metadata;
  requires transitive java.desktop;
  requires static transitive org.jspecify;

  exports dev.clove.formats;
}
