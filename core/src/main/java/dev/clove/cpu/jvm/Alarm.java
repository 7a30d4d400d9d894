package dev.clove.cpu.jvm;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

/**
 * The flag that a generated class polls in its loops. The JIT takes it as a constant, so a poll
 * costs nothing, and raising it discards the compiled code instead.
 */
public final class Alarm {
  private final MutableCallSite site =
      new MutableCallSite(MethodHandles.constant(boolean.class, false));
  private final MethodHandle isRaised = site.dynamicInvoker();
  private int raised;

  MethodHandle isRaised() {
    return isRaised;
  }

  /** Makes every loop call {@link Frame#poll} on each turn, until a matching {@link #lower}. */
  public synchronized void raise() {
    if (raised++ == 0) {
      set(true);
    }
  }

  public synchronized void lower() {
    if (--raised == 0) {
      set(false);
    }
  }

  private void set(boolean value) {
    site.setTarget(MethodHandles.constant(boolean.class, value));
    MutableCallSite.syncAll(new MutableCallSite[] {site});
  }
}
