/** The {@code clove} command. */
module dev.clove.cli {
  requires dev.clove.core;
  requires dev.clove.formats;
  requires info.picocli;
}
