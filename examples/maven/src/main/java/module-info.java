module tour {
  requires dev.clove.core;
  requires dev.clove.fdfd;
  requires dev.clove.formats;
  requires dev.clove.icd;
  requires dev.clove.imaging;
  requires dev.clove.stencil;

  // Clove reads scale.cl from this package.
  opens tour to
      dev.clove.core;
}
