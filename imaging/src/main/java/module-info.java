/** Lazy graphs of image operations, run in tiles as fused kernels. */
module dev.clove.imaging {
  requires transitive dev.clove.core;
  requires transitive dev.clove.formats;
  requires transitive java.desktop;
  requires java.xml;
  requires org.apache.commons.text;
  requires static transitive org.jspecify;

  exports dev.clove.imaging;
}
