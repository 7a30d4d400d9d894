/** Clove's public API and the devices behind it. */
module dev.clove.core {
  requires dev.clove.compiler;
  requires jdk.management;
  requires static jdk.incubator.vector;
  requires static transitive org.jspecify;

  exports dev.clove;
  exports dev.clove.testing;
}
