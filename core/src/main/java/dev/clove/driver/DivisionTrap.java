package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.OptionalLong;

/**
 * Shares SIGFPE between the JVM and PoCL.
 *
 * <p>An x86 processor traps on integer division by zero, which a kernel is allowed. PoCL's handler
 * steps over the instruction, in Java code too; the JVM's throws in Java code, and ends the process
 * in a kernel. HotSpot exports its handler so that another can ask it first. That other cannot be
 * an upcall, since the signal may interrupt Java code, so it is these few instructions.
 */
@SuppressWarnings("restricted") // Calling C is this package's job.
final class DivisionTrap {
  private static final long PAGE_BYTES = 4096;
  private static final int PROT_READ_WRITE = 0x3;
  private static final int PROT_READ_EXECUTE = 0x5;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
  private static final long MAP_FAILED = -1;

  private DivisionTrap() {}

  /** A handler that serves both, if this one is PoCL's and the system allows it. */
  static OptionalLong sharedWith(long driverHandler) {
    if (!System.getProperty("os.name", "").equals("Linux")
        || !System.getProperty("os.arch", "").equals("amd64")
        || !libraryOf(driverHandler).contains("libpocl")) {
      return OptionalLong.empty();
    }
    try {
      return SymbolLookup.libraryLookup("libjvm.so", Arena.global())
          .find("JVM_handle_linux_signal")
          .map(jvmHandler -> executable(dispatcher(jvmHandler.address(), driverHandler)))
          .orElse(OptionalLong.empty());
    } catch (IllegalArgumentException notHotSpot) {
      return OptionalLong.empty();
    }
  }

  /**
   * {@code if (!jvmHandler(signal, info, context, false)) driverHandler(signal, info, context)}.
   */
  private static ByteBuffer dispatcher(long jvmHandler, long driverHandler) {
    HexFormat hex = HexFormat.ofDelimiter(" ");
    return ByteBuffer.allocate(64)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(hex.parseHex("57 56 52")) // push rdi, rsi, rdx, which also aligns the stack
        .put(hex.parseHex("31 c9")) // xor ecx, ecx
        .put(hex.parseHex("48 b8")) // mov rax, jvmHandler
        .putLong(jvmHandler)
        .put(hex.parseHex("ff d0")) // call rax
        .put(hex.parseHex("5a 5e 5f")) // pop rdx, rsi, rdi
        .put(hex.parseHex("85 c0")) // test eax, eax
        .put(hex.parseHex("74 01")) // jz over the next byte
        .put(hex.parseHex("c3")) // ret
        .put(hex.parseHex("48 b8")) // mov rax, driverHandler
        .putLong(driverHandler)
        .put(hex.parseHex("ff e0")) // jmp rax
        .flip();
  }

  private static OptionalLong executable(ByteBuffer code) {
    MemorySegment page =
        libc("mmap", "p pliiil")
            .pointer(NULL, PAGE_BYTES, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0L);
    if (page.address() == MAP_FAILED) {
      return OptionalLong.empty();
    }
    page.reinterpret(PAGE_BYTES).copyFrom(MemorySegment.ofBuffer(code));
    return libc("mprotect", "i pli").integer(page, PAGE_BYTES, PROT_READ_EXECUTE) == 0
        ? OptionalLong.of(page.address())
        : OptionalLong.empty();
  }

  /** The path of the library that holds an address, or nothing. */
  private static String libraryOf(long address) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment info = arena.allocate(ADDRESS, 4);
      return libc("dladdr", "i pp").integer(MemorySegment.ofAddress(address), info) == 0
          ? ""
          : info.get(ADDRESS, 0).reinterpret(Long.MAX_VALUE).getString(0);
    }
  }

  private static NativeFunction libc(String name, String shape) {
    return new NativeFunction(Linker.nativeLinker().defaultLookup().findOrThrow(name), shape);
  }
}
