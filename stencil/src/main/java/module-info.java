/** A stencil compiler: formulas on grids to kernels that run near the memory limit. */
module dev.clove.stencil {
  requires transitive dev.clove.core;
  requires transitive dev.clove.formats;
  requires static transitive org.jspecify;

  exports dev.clove.stencil;
  exports dev.clove.stencil.multigrid;
}
