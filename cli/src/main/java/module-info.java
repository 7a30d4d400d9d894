/** The {@code clove} command. */
module dev.clove.cli {
  requires dev.clove.bench;
  requires dev.clove.core;
  requires dev.clove.fdfd;
  requires dev.clove.formats;
  requires dev.clove.icd;
  requires dev.clove.imaging;
  requires dev.clove.stencil;
  requires info.picocli;
  requires java.management;
  requires jdk.management;
  requires me.tongfei.progressbar;
  requires tools.jackson.core;
  requires static org.jspecify;

  opens dev.clove.cli to
      info.picocli;
  opens dev.clove.cli.bench to
      info.picocli;
  opens dev.clove.cli.fdfd to
      info.picocli;
  opens dev.clove.cli.image to
      info.picocli;
  opens dev.clove.cli.kernel to
      info.picocli;
  opens dev.clove.cli.shell to
      info.picocli;
  opens dev.clove.cli.spark to
      info.picocli;
  opens dev.clove.cli.stencil to
      info.picocli;
}
