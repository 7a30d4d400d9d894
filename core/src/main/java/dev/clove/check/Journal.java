package dev.clove.check;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** What a trial has overwritten in a buffer, so that it can be put back. */
final class Journal {
  /** Notes each write before it is made. */
  static final Checker KEEPER =
      new Checker() {
        @Override
        public void access(Access access) {
          Journal journal = access.object().journal;
          if (journal != null && access.mode() != Access.Mode.READ) {
            journal.keep(access.offset(), access.offset() + access.bytes());
          }
        }
      };

  private static final int PAGE = 4096;

  /** Only the written bytes go back, since another queue may own the rest. */
  private record Page(byte[] before, boolean[] written) {}

  private final MemorySegment buffer;
  private final AtomicReferenceArray<@Nullable Page> pages;

  Journal(MemorySegment buffer) {
    this.buffer = buffer;
    pages = new AtomicReferenceArray<>((int) Math.ceilDiv(buffer.byteSize(), PAGE));
  }

  private void keep(long from, long to) {
    for (long start = from & -PAGE; start < to; start += PAGE) {
      int number = (int) (start / PAGE);
      Page page = pages.get(number);
      if (page == null) {
        byte[] before =
            buffer
                .asSlice(start, Math.min(PAGE, buffer.byteSize() - start))
                .toArray(ValueLayout.JAVA_BYTE);
        pages.compareAndSet(number, null, new Page(before, new boolean[before.length]));
        page = Objects.requireNonNull(pages.get(number));
      }
      Arrays.fill(
          page.written, (int) Math.max(from - start, 0), (int) Math.min(to - start, PAGE), true);
    }
  }

  void undo() {
    for (int number = 0; number < pages.length(); number++) {
      Page page = pages.get(number);
      for (int i = 0; page != null && i < page.written.length; i++) {
        if (page.written[i]) {
          buffer.set(ValueLayout.JAVA_BYTE, (long) number * PAGE + i, page.before[i]);
        }
      }
    }
  }
}
