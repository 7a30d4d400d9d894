package dev.clove.imaging.operations;

import java.util.List;

/** Porter and Duff's "over", with {@code aux} on top. */
final class Over extends Blend {
  Over() {
    super("over", "Lays aux over the input");
  }

  @Override
  public List<String> aliases() {
    return List.of("svg:src-over", "src-over");
  }
}
