/** Clove as a system OpenCL platform. */
module dev.clove.icd {
  requires dev.clove.core;
  requires jdk.management;
  requires static transitive org.jspecify;

  exports dev.clove.icd;
}
