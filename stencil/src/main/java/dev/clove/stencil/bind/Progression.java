package dev.clove.stencil.bind;

/** The {@code count} indices from {@code start} upward, {@code step} apart. */
public record Progression(long start, long step, long count) {
  public Progression {
    step = count <= 1 ? 1 : step;
  }

  public static Progression between(long start, long stop) {
    return new Progression(start, 1, stop - start);
  }

  public long last() {
    return start + step * (count - 1);
  }

  @Override
  public String toString() {
    return count == 1 ? "" + start : start + " to " + last() + (step == 1 ? "" : " by " + step);
  }
}
