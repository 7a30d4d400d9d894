/** Host arrays to and from {@code .npy} and image files. */
@SuppressWarnings("requires-automatic") // TwelveMonkeys, XChart and PNGJ have no descriptors.
module dev.clove.formats {
  requires com.twelvemonkeys.imageio.metadata;
  requires transitive java.desktop;
  requires org.knowm.xchart;
  requires pngj;
  requires static transitive org.jspecify;

  exports dev.clove.formats;
}
