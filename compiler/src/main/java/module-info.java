/** OpenCL C text to typed IR. It knows no device, and only Clove's core may use it. */
@SuppressWarnings("module") // The module named below is compiled after this one.
module dev.clove.compiler {
  requires static transitive org.jspecify;

  exports dev.clove.compiler to
      dev.clove.core;
  exports dev.clove.compiler.ir to
      dev.clove.core;
  exports dev.clove.compiler.preprocess to
      dev.clove.core;
  exports dev.clove.compiler.runtime to
      dev.clove.core;
  exports dev.clove.compiler.optimise to
      dev.clove.core;
  exports dev.clove.compiler.signature to
      dev.clove.core;
  exports dev.clove.compiler.source to
      dev.clove.core;
}
