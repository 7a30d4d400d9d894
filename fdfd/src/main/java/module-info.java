/** A frequency-domain solver of Maxwell's equations on the Yee grid. */
// tomlj has no descriptor, and the command is compiled after this module.
@SuppressWarnings({"requires-automatic", "module"})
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
  exports dev.clove.fdfd.internal to
      dev.clove.cli;

  opens dev.clove.fdfd to
      dev.clove.core;
}
