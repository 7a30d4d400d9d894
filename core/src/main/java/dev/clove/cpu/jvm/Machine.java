package dev.clove.cpu.jvm;

import java.util.stream.Stream;
import jdk.incubator.vector.IntVector;

/**
 * What the JVM can do in SIMD registers.
 *
 * @param registerBits 0 where there are none to use
 * @param maskedStores whether a store of some lanes is one instruction
 * @param twoLaneMasks whether the JIT compiles a mask of two 64-bit lanes, which on x86 it does not
 */
public record Machine(int registerBits, boolean maskedStores, boolean twoLaneMasks) {
  public static final String VECTOR_MODULE = "jdk.incubator.vector";
  public static final int NARROWEST = 128;
  private static final int WIDEST = 512;

  private static final boolean HAS_C2 =
      Stream.of("emulated-client", "interpreted mode")
          .noneMatch(System.getProperty("java.vm.info", "")::contains);

  public static final Machine SCALAR = new Machine(0, false, false);

  public static boolean hasVectorModule() {
    return ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent();
  }

  /** Whether HotSpot has C2, the only compiler that turns the Vector API into SIMD code. */
  public static boolean hasOptimisingCompiler() {
    return HAS_C2;
  }

  /** This JVM's, which must have the Vector API. */
  public static Machine current() {
    return Current.MACHINE;
  }

  private static final class Current {
    static final Machine MACHINE = find();

    private static Machine find() {
      int bits = Math.min(IntVector.SPECIES_PREFERRED.vectorBitSize(), WIDEST);
      // Past 128 bits there is AVX2 or SVE. SSE and NEON have no masked store.
      boolean arm = "aarch64".equals(System.getProperty("os.arch"));
      return bits < NARROWEST ? SCALAR : new Machine(bits, bits > NARROWEST, arm);
    }
  }
}
