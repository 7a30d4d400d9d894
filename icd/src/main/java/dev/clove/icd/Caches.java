package dev.clove.icd;

import java.lang.foreign.Linker;

/** The processor's caches, as glibc's {@code sysconf} knows them: 0 where it does not. */
final class Caches {
  private static final int LEVEL1_DCACHE_SIZE = 188;
  private static final int LEVEL1_DCACHE_LINESIZE = 190;
  private static final int LEVEL2_CACHE_SIZE = 191;
  private static final int LEVEL3_CACHE_SIZE = 194;

  private Caches() {}

  static long lineBytes() {
    return ask(LEVEL1_DCACHE_LINESIZE);
  }

  static long largestBytes() {
    return Math.max(
        ask(LEVEL1_DCACHE_SIZE), Math.max(ask(LEVEL2_CACHE_SIZE), ask(LEVEL3_CACHE_SIZE)));
  }

  private static long ask(int name) {
    long sysconf = Linker.nativeLinker().defaultLookup().findOrThrow("sysconf").address();
    return Math.max(0, Native.call(sysconf, name, 0, 0, 0));
  }
}
