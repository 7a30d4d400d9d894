/** Benchmarks, each beside its peers in the same run. */
module dev.clove.bench {
  requires transitive dev.clove.core;
  requires dev.clove.fdfd;
  requires transitive dev.clove.stencil;
  requires dev.clove.imaging;
  requires jdk.management;
  requires static jdk.incubator.vector;
  requires static transitive org.jspecify;

  exports dev.clove.bench;
}
