package dev.clove.compiler.preprocess;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The macros that OpenCL C 1.2 defines. Where it leaves a value open, the value is clang's. */
final class Predefined {
  private static final String DEFINITIONS =
      """
      __STDC__ 1
      __STDC_VERSION__ 199901L
      __OPENCL_VERSION__ 120
      CL_VERSION_1_0 100
      CL_VERSION_1_1 110
      CL_VERSION_1_2 120
      CL_VERSION_2_0 200
      CL_VERSION_3_0 300
      __ENDIAN_LITTLE__ 1
      __IMAGE_SUPPORT__ 1
      cl_khr_fp16 1
      cl_khr_fp64 1
      cl_khr_byte_addressable_store 1
      cl_khr_global_int32_base_atomics 1
      cl_khr_global_int32_extended_atomics 1
      cl_khr_local_int32_base_atomics 1
      cl_khr_local_int32_extended_atomics 1
      cl_khr_int64_base_atomics 1
      cl_khr_int64_extended_atomics 1
      cl_khr_3d_image_writes 1
      NULL ((void*)0)
      __kernel_exec(X, typen) __kernel __attribute__((work_group_size_hint(X, 1, 1))) \
      __attribute__((vec_type_hint(typen)))
      kernel_exec(X, typen) __kernel_exec(X, typen)
      CHAR_BIT 8
      SCHAR_MAX 127
      SCHAR_MIN (-128)
      UCHAR_MAX 255
      CHAR_MAX SCHAR_MAX
      CHAR_MIN SCHAR_MIN
      SHRT_MAX 32767
      SHRT_MIN (-32768)
      USHRT_MAX 65535
      INT_MAX 2147483647
      INT_MIN (-2147483647-1)
      UINT_MAX 0xffffffff
      LONG_MAX 0x7fffffffffffffffL
      LONG_MIN (-0x7fffffffffffffffL-1)
      ULONG_MAX 0xffffffffffffffffUL
      MAXFLOAT 0x1.fffffep127f
      HUGE_VALF (__builtin_inff())
      HUGE_VAL (__builtin_huge_val())
      INFINITY (__builtin_inff())
      NAN (__builtin_nanf(""))
      FP_ILOGB0 INT_MIN
      FP_ILOGBNAN INT_MAX
      HALF_DIG 3
      HALF_MANT_DIG 11
      HALF_MAX_10_EXP +4
      HALF_MAX_EXP +16
      HALF_MIN_10_EXP -4
      HALF_MIN_EXP -13
      HALF_RADIX 2
      HALF_MAX 0x1.ffcp15h
      HALF_MIN 0x1.0p-14h
      HALF_EPSILON 0x1.0p-10h
      FLT_DIG 6
      FLT_MANT_DIG 24
      FLT_MAX_10_EXP +38
      FLT_MAX_EXP +128
      FLT_MIN_10_EXP -37
      FLT_MIN_EXP -125
      FLT_RADIX 2
      FLT_MAX 0x1.fffffep127f
      FLT_MIN 0x1.0p-126f
      FLT_EPSILON 0x1.0p-23f
      DBL_DIG 15
      DBL_MANT_DIG 53
      DBL_MAX_10_EXP +308
      DBL_MAX_EXP +1024
      DBL_MIN_10_EXP -307
      DBL_MIN_EXP -1021
      DBL_RADIX 2
      DBL_MAX 0x1.fffffffffffffp1023
      DBL_MIN 0x1.0p-1022
      DBL_EPSILON 0x1.0p-52
      M_E 2.71828182845904523536
      M_LOG2E 1.44269504088896340736
      M_LOG10E 0.434294481903251827651
      M_LN2 0.693147180559945309417
      M_LN10 2.30258509299404568402
      M_PI 3.14159265358979323846
      M_PI_2 1.57079632679489661923
      M_PI_4 0.785398163397448309616
      M_1_PI 0.318309886183790671538
      M_2_PI 0.636619772367581343076
      M_2_SQRTPI 1.1283791670955125739
      M_SQRT2 1.4142135623730950488
      M_SQRT1_2 0.707106781186547524401
      M_E_F 2.71828182845904523536f
      M_LOG2E_F 1.44269504088896340736f
      M_LOG10E_F 0.434294481903251827651f
      M_LN2_F 0.693147180559945309417f
      M_LN10_F 2.30258509299404568402f
      M_PI_F 3.14159265358979323846f
      M_PI_2_F 1.57079632679489661923f
      M_PI_4_F 0.785398163397448309616f
      M_1_PI_F 0.318309886183790671538f
      M_2_PI_F 0.636619772367581343076f
      M_2_SQRTPI_F 1.1283791670955125739f
      M_SQRT2_F 1.4142135623730950488f
      M_SQRT1_2_F 0.707106781186547524401f
      M_E_H 2.71828182845904523536h
      M_LOG2E_H 1.44269504088896340736h
      M_LOG10E_H 0.434294481903251827651h
      M_LN2_H 0.693147180559945309417h
      M_LN10_H 2.30258509299404568402h
      M_PI_H 3.14159265358979323846h
      M_PI_2_H 1.57079632679489661923h
      M_PI_4_H 0.785398163397448309616h
      M_1_PI_H 0.318309886183790671538h
      M_2_PI_H 0.636619772367581343076h
      M_2_SQRTPI_H 1.1283791670955125739h
      M_SQRT2_H 1.4142135623730950488h
      M_SQRT1_2_H 0.707106781186547524401h
      CLK_LOCAL_MEM_FENCE 1
      CLK_GLOBAL_MEM_FENCE 2
      CLK_NORMALIZED_COORDS_FALSE 0
      CLK_NORMALIZED_COORDS_TRUE 1
      CLK_ADDRESS_NONE 0
      CLK_ADDRESS_CLAMP_TO_EDGE 2
      CLK_ADDRESS_CLAMP 4
      CLK_ADDRESS_REPEAT 6
      CLK_ADDRESS_MIRRORED_REPEAT 8
      CLK_FILTER_NEAREST 0x10
      CLK_FILTER_LINEAR 0x20
      CLK_R 0x10B0
      CLK_A 0x10B1
      CLK_RG 0x10B2
      CLK_RA 0x10B3
      CLK_RGB 0x10B4
      CLK_RGBA 0x10B5
      CLK_BGRA 0x10B6
      CLK_ARGB 0x10B7
      CLK_INTENSITY 0x10B8
      CLK_LUMINANCE 0x10B9
      CLK_Rx 0x10BA
      CLK_RGx 0x10BB
      CLK_RGBx 0x10BC
      CLK_SNORM_INT8 0x10D0
      CLK_SNORM_INT16 0x10D1
      CLK_UNORM_INT8 0x10D2
      CLK_UNORM_INT16 0x10D3
      CLK_UNORM_SHORT_565 0x10D4
      CLK_UNORM_SHORT_555 0x10D5
      CLK_UNORM_INT_101010 0x10D6
      CLK_SIGNED_INT8 0x10D7
      CLK_SIGNED_INT16 0x10D8
      CLK_SIGNED_INT32 0x10D9
      CLK_UNSIGNED_INT8 0x10DA
      CLK_UNSIGNED_INT16 0x10DB
      CLK_UNSIGNED_INT32 0x10DC
      CLK_HALF_FLOAT 0x10DD
      CLK_FLOAT 0x10DE
      """;

  private static final Map<String, String> BY_NAME = index();

  private Predefined() {}

  /** What would follow {@code #define} for this name, or null if it is not predefined. */
  static @Nullable String definition(String name, BuildOptions options) {
    return switch (name) {
      case "__OPENCL_C_VERSION__" -> name + " " + options.languageVersion();
      case "__FAST_RELAXED_MATH__" -> options.fastRelaxedMath() ? name + " 1" : null;
      case "__FINITE_MATH_ONLY__" -> options.finiteMathOnly() ? name + " 1" : null;
      case "DBL_MAX" -> limit(name, Double.MAX_VALUE, options);
      case "DBL_MIN" -> limit(name, Double.MIN_NORMAL, options);
      default -> BY_NAME.get(name);
    };
  }

  /** A limit that no float can hold must not be a literal where literals are floats. */
  private static @Nullable String limit(String name, double value, BuildOptions options) {
    return options.singlePrecisionConstants()
        ? name + " as_double(" + Double.doubleToRawLongBits(value) + "L)"
        : BY_NAME.get(name);
  }

  private static Map<String, String> index() {
    Map<String, String> byName = new HashMap<>();
    int start = 0;
    while (start < DEFINITIONS.length()) {
      String line = DEFINITIONS.substring(start, DEFINITIONS.indexOf('\n', start));
      int end = 0;
      while (line.charAt(end) != ' ' && line.charAt(end) != '(') {
        end++;
      }
      byName.put(line.substring(0, end), line);
      start += line.length() + 1;
    }
    return Map.copyOf(byName);
  }
}
