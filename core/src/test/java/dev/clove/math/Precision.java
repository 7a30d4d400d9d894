package dev.clove.math;

import dev.clove.Buffer;
import dev.clove.Device;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A floating-point type. Tests hold the numbers of both as doubles. */
enum Precision {
  FLOAT("float", 23, 127),
  DOUBLE("double", 52, 1023);

  final String type;
  final int fractionBits;
  final int maxExponent;

  Precision(String type, int fractionBits, int maxExponent) {
    this.type = type;
    this.fractionBits = fractionBits;
    this.maxExponent = maxExponent;
  }

  double round(double number) {
    return this == FLOAT ? (float) number : number;
  }

  double ulp(double number) {
    return Math.scalb(1.0, Math.max(Math.getExponent(number), 1 - maxExponent) - fractionBits);
  }

  double nextAfter(double number, double direction) {
    return this == FLOAT
        ? Math.nextAfter((float) number, direction)
        : Math.nextAfter(number, direction);
  }

  double anyBits(RandomGenerator random) {
    return this == FLOAT
        ? Float.intBitsToFloat(random.nextInt())
        : Double.longBitsToDouble(random.nextLong());
  }

  Buffer buffer(Device device, double[] numbers) {
    if (this == DOUBLE) {
      return device.buffer(numbers);
    }
    float[] floats = new float[numbers.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) numbers[i];
    }
    return device.buffer(floats);
  }

  double[] read(Buffer buffer) {
    if (this == DOUBLE) {
      return buffer.toDoubleArray();
    }
    float[] floats = buffer.toFloatArray();
    return IntStream.range(0, floats.length).mapToDouble(i -> floats[i]).toArray();
  }
}
