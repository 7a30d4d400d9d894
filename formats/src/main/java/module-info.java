/** Host arrays to and from {@code .npy} and image files. */
@SuppressWarnings("requires-automatic") // Neither TwelveMonkeys nor PNGJ has a descriptor.
module dev.clove.formats {
  requires com.twelvemonkeys.imageio.metadata;
  requires transitive java.desktop;
  requires pngj;
  requires static transitive org.jspecify;

  exports dev.clove.formats;
}
