package dev.clove.check;

import dev.clove.cpu.NativeMemory;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The accesses to a stretch of memory that a later one might race with, in pages made on demand.
 */
final class History {
  static final int PAGE = 4096;

  private final AtomicReferenceArray<@Nullable Page> pages;

  History(long bytes) {
    pages = new AtomicReferenceArray<>((int) Math.ceilDiv(bytes, PAGE));
  }

  Page page(long offset) {
    int number = (int) (offset / PAGE);
    Page page = pages.get(number);
    if (page == null) {
      NativeMemory.requireRoomForHeap();
      pages.compareAndSet(number, null, new Page());
      page = Objects.requireNonNull(pages.get(number));
    }
    return page;
  }

  void clear() {
    for (int number = 0; number < pages.length(); number++) {
      Page page = pages.get(number);
      for (int slot = 0; page != null && slot < page.stamps.length; slot++) {
        Arrays.fill(page.stamps[slot], 0);
      }
    }
  }

  /**
   * Cells that are as large as the accesses so far allow. A cell has two slots for each mode of
   * access, and a slot takes memory once the page uses it.
   */
  static final class Page {
    private static final long[] UNUSED = {};

    private final long[][] stamps = {UNUSED, UNUSED, UNUSED, UNUSED, UNUSED, UNUSED};

    /** The logarithm of a cell's size. */
    int grain = 4;

    /** Splits the cells until these offsets lie between cells. */
    void divideAt(int from, int to) {
      int finer = Integer.numberOfTrailingZeros(from | to);
      if (finer >= grain) {
        return;
      }
      int shift = grain - finer;
      for (int slot = 0; slot < stamps.length; slot++) {
        long[] coarse = stamps[slot];
        stamps[slot] = new long[coarse.length << shift];
        Arrays.setAll(stamps[slot], cell -> coarse[cell >> shift]);
      }
      grain = finer;
    }

    /** A stamp, or 0. */
    long get(int slot, int cell) {
      long[] cells = stamps[slot];
      return cell < cells.length ? cells[cell] : 0;
    }

    void set(int slot, int cell, long stamp) {
      if (stamps[slot].length == 0) {
        stamps[slot] = new long[PAGE >> grain];
      }
      stamps[slot][cell] = stamp;
    }
  }
}
