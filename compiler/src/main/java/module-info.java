/** OpenCL C text to typed IR. It knows no device, and only Clove's own modules may use it. */
@SuppressWarnings("module") // The modules named below are compiled after this one.
module dev.clove.compiler {
  requires static transitive org.jspecify;

  exports dev.clove.compiler to
      dev.clove.core,
      dev.clove.cli,
      dev.clove.bench;
  exports dev.clove.compiler.ir to
      dev.clove.core;
  exports dev.clove.compiler.preprocess to
      dev.clove.core,
      dev.clove.cli;
  exports dev.clove.compiler.runtime to
      dev.clove.core;
  exports dev.clove.compiler.optimise to
      dev.clove.core;
  exports dev.clove.compiler.signature to
      dev.clove.core,
      dev.clove.cli;
  exports dev.clove.compiler.source to
      dev.clove.core,
      dev.clove.cli;
}
