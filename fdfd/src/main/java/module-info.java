/** A frequency-domain solver of Maxwell's equations on the Yee grid. */
module dev.clove.fdfd {
  requires transitive dev.clove.core;
  requires transitive dev.clove.formats;
  requires static transitive org.jspecify;

  exports dev.clove.fdfd;

  opens dev.clove.fdfd to
      dev.clove.core;
}
