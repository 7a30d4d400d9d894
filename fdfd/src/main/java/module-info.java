/** A frequency-domain solver of Maxwell's equations on the Yee grid. */
@SuppressWarnings("requires-automatic") // tomlj has no descriptor.
module dev.clove.fdfd {
  requires transitive dev.clove.core;
  requires transitive dev.clove.formats;
  requires de.siegmar.fastcsv;
  requires jdk.management;
  requires org.apache.commons.text;
  requires org.tomlj;
  requires static transitive org.jspecify;

  exports dev.clove.fdfd;
  exports dev.clove.fdfd.scene;
  exports dev.clove.fdfd.sweep;

  opens dev.clove.fdfd to
      dev.clove.core;
}
