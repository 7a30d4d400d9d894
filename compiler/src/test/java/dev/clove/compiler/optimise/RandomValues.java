package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Emits random pure expressions, rich in edge constants and in the shapes that rules look for. */
final class RandomValues {
  static final List<Kind> INTEGERS =
      List.of(Kind.I8, Kind.I16, Kind.I32, Kind.I32, Kind.I32, Kind.I64, Kind.I64, Kind.I64);

  private static final double[] REALS = {
    0,
    -0.0,
    1,
    -1,
    2,
    0.5,
    -0.25,
    0.1,
    3,
    2.5,
    1e10,
    0x1p31,
    0x1p32,
    0x1p63,
    0x1p64,
    0x1p127,
    0x1p-127,
    0x1p-149,
    0x1p1023,
    Double.MIN_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY
  };
  private static final List<Arithmetic> COMBINING =
      List.of(Arithmetic.ADD, Arithmetic.SUB, Arithmetic.AND, Arithmetic.OR, Arithmetic.XOR);
  private static final List<Comparison> INTEGER_COMPARISONS =
      List.of(Comparison.values()).subList(0, 6);
  private static final long[] DIVISORS = {2, 3, 4, 6, 8, 12, 16, 64, 100};

  /** The values that are in scope. */
  final List<Value> pool = new ArrayList<>();

  private final Random random;
  private final Builder out;
  private final List<Arithmetic> integerOps = new ArrayList<>();
  private final List<Arithmetic> floatOps = new ArrayList<>();

  RandomValues(Random random, Builder out) {
    this.random = random;
    this.out = out;
    // A function uses few operations, so that they meet each other often.
    List<Arithmetic> all = List.of(Arithmetic.values());
    int floats = all.indexOf(Arithmetic.FADD);
    for (int i = 0; i < 5; i++) {
      integerOps.add(pick(all.subList(0, floats)));
      floatOps.add(pick(all.subList(floats, all.size())));
    }
    integerOps.addAll(List.of(Arithmetic.ADD, Arithmetic.SUB, Arithmetic.MUL, Arithmetic.AND));
  }

  static long bits(Random random, Kind kind) {
    if (kind.isFloat()) {
      double value =
          random.nextInt(4) == 0 ? random.nextGaussian() : REALS[random.nextInt(REALS.length)];
      return Constant.real(Type.of(kind), random.nextInt(5) == 0 ? -value : value).bits();
    }
    long near = random.nextInt(3) - 1L;
    return kind.normalise(
        switch (random.nextInt(10)) {
          case 0, 1 -> near;
          case 2, 3 -> random.nextInt(18);
          case 4 -> -random.nextInt(18);
          case 5 -> DIVISORS[random.nextInt(DIVISORS.length)];
          case 6 -> (1L << random.nextInt(kind.bits())) + near;
          case 7 -> (1L << (kind.bits() - 1)) + near * random.nextInt(4);
          case 8 -> (random.nextBoolean() ? 1L : -1L) * (1L << (31 + random.nextInt(2))) + near;
          default -> random.nextLong() >> random.nextInt(64);
        });
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  /** A type that can be in memory. */
  Type type() {
    Kind kind = chance(75) ? pick(INTEGERS) : pick(List.of(Kind.F32, Kind.F64));
    return new Type(kind, chance(80) ? 1 : pick(List.of(2, 3, 4)));
  }

  Constant constant(Type type) {
    return new Constant(type, bits(random, type.kind()));
  }

  /** A value that has no NaN with an arbitrary sign and payload, so its bits may be looked at. */
  Value definite(Value value) {
    return value.type().kind().isFloat()
        ? out.select(
            out.compare(Comparison.FNE, value, value), Constant.real(value.type(), 7), value)
        : value;
  }

  Value value(Type type, int depth) {
    List<Value> known = pool.stream().filter(value -> value.type().equals(type)).toList();
    if (!known.isEmpty() && (depth <= 0 || chance(30))) {
      return pick(chance(60) ? known.subList(Math.max(0, known.size() - 3), known.size()) : known);
    }
    if (depth < -1) {
      return constant(type);
    }
    Value value = fresh(type, depth - 1);
    pool.add(value);
    return value;
  }

  private Value operand(Type type, int depth) {
    return chance(45) ? constant(type) : value(type, depth);
  }

  private Value fresh(Type type, int depth) {
    if (type.isVector() && (depth < 0 || chance(20))) {
      return vector(type, depth);
    }
    if (chance(8)) {
      Type condition = chance(50) ? Type.BOOL : type.withKind(Kind.BOOL);
      return out.select(value(condition, depth), operand(type, depth), operand(type, depth));
    }
    if (!type.isVector() && chance(4)) {
      return out.extract(value(new Type(type.kind(), 4), depth), random.nextInt(4));
    }
    if (type.kind() == Kind.BOOL) {
      return truth(type, depth);
    }
    if (depth < 0 || chance(25)) {
      return converted(type, depth);
    }
    if (type.kind().isInteger() && chance(28)) {
      return idiom(type, depth);
    }
    Arithmetic op = pick(type.kind().isFloat() ? floatOps : integerOps);
    List<Value> operands = new ArrayList<>(List.of(value(type, depth)));
    while (operands.size() < op.arity()) {
      operands.add(chance(85) ? operands.size() : 0, operand(type, depth));
    }
    return out.emit(op, type, operands);
  }

  private Value vector(Type type, int depth) {
    if (chance(25)) {
      return out.splat(value(type.component(), depth), type.width());
    }
    Value source = depth >= 0 && chance(40) ? value(type, depth) : null;
    List<Value> components = new ArrayList<>();
    for (int i = 0; i < type.width(); i++) {
      components.add(
          source != null && chance(85)
              ? out.extract(source, chance(85) ? i : 0)
              : operand(type.component(), depth));
    }
    return out.build(components);
  }

  private Value truth(Type type, int depth) {
    if (depth >= 0 && chance(10)) {
      Value x = value(type.withKind(pick(INTEGERS)), depth);
      Value p = out.compare(pick(INTEGER_COMPARISONS), x, constant(x.type()));
      Value q = out.compare(pick(INTEGER_COMPARISONS), constant(x.type()), x);
      Value same = value(x.type(), depth);
      pool.add(out.select(p, same, out.select(q, constant(x.type()), same)));
      return out.compute(chance(50) ? Arithmetic.AND : Arithmetic.OR, p, q);
    }
    if (depth >= 0 && chance(35)) {
      Value a = value(type, depth);
      Value b = chance(30) ? constant(type) : value(type, depth);
      return chance(85)
          ? out.compute(pick(List.of(Arithmetic.AND, Arithmetic.OR, Arithmetic.XOR)), a, b)
          : out.compare(pick(List.of(Comparison.EQ, Comparison.NE)), a, b);
    }
    Type compared = type.withKind(type().kind());
    List<Comparison> all = List.of(Comparison.values());
    int floats = all.indexOf(Comparison.FEQ);
    Comparison op =
        pick(compared.kind().isFloat() ? all.subList(floats, all.size()) : all.subList(0, floats));
    Value a = value(compared, depth);
    Value b = operand(compared, depth);
    return chance(70) ? out.compare(op, a, b) : out.compare(op, b, a);
  }

  private Value converted(Type type, int depth) {
    Kind to = type.kind();
    Kind word = pick(List.of(Kind.I32, Kind.I64));
    if (to.isFloat()) {
      if (chance(45)) {
        Value other = value(type.withKind(to == Kind.F32 ? Kind.F64 : Kind.F32), depth);
        return out.convert(Conversion.FLOAT_RESIZE, other, to);
      }
      return chance(20)
          ? out.convert(
              Conversion.BITCAST, value(type.withKind(Kind.integer(to.bits())), depth), to)
          : out.convert(
              chance(50) ? Conversion.SIGNED_TO_FLOAT : Conversion.UNSIGNED_TO_FLOAT,
              value(type.withKind(word), depth),
              to);
    }
    if (to.bits() >= 32 && chance(10)) {
      Value real = value(type.withKind(pick(List.of(Kind.F32, Kind.F64))), depth);
      return real.type().kind().bits() == to.bits() && chance(40)
          ? out.convert(Conversion.BITCAST, definite(real), to)
          : out.convert(
              chance(50) ? Conversion.FLOAT_TO_SIGNED : Conversion.FLOAT_TO_UNSIGNED, real, to);
    }
    return out.resize(
        value(type.withKind(chance(20) ? Kind.BOOL : pick(INTEGERS)), depth), to, chance(50));
  }

  /** Index arithmetic, right or nearly right, in a mixture of sizes. */
  private Value idiom(Type type, int depth) {
    Value x = value(type, depth);
    long c = DIVISORS[random.nextInt(DIVISORS.length)];
    long d = DIVISORS[random.nextInt(DIVISORS.length)];
    Arithmetic divide = pick(List.of(Arithmetic.SDIV, Arithmetic.UDIV));
    Value quotient = out.compute(divide, x, c);
    Value rest = out.compute(pick(List.of(Arithmetic.SREM, Arithmetic.UREM)), x, c);
    long k = 1L + random.nextInt(6);
    Arithmetic right = pick(List.of(Arithmetic.SHR, Arithmetic.SAR));
    return switch (random.nextInt(15)) {
      case 0 -> out.compute(Arithmetic.SUB, x, times(quotient, c));
      case 1 -> out.compute(Arithmetic.ADD, times(quotient, c * d), times(rest, d));
      case 2 -> out.compute(Arithmetic.SUB, quotient, times(out.compute(divide, quotient, d), d));
      case 3 ->
          out.compute(
              pick(List.of(Arithmetic.OR, Arithmetic.ADD)),
              out.compute(Arithmetic.SHL, out.compute(right, x, k), k),
              out.compute(Arithmetic.AND, x, (1L << k) - 1));
      case 4 -> out.compute(right, out.compute(Arithmetic.SHL, chance(50) ? x : rest, k), k);
      case 5 -> out.compute(divide, times(chance(50) ? x : rest, c * d), d);
      case 6 -> out.compute(pick(List.of(Arithmetic.SREM, Arithmetic.UREM)), rest, d);
      case 8, 9 -> {
        Arithmetic inner =
            pick(List.of(Arithmetic.AND, Arithmetic.XOR, Arithmetic.MUL, Arithmetic.ADD));
        Value mask = constant(type);
        Value left = out.compute(inner, x, mask);
        Value other =
            chance(50) ? mask : chance(50) ? out.compute(Arithmetic.XOR, mask, -1) : constant(type);
        yield out.compute(
            pick(COMBINING),
            chance(80) ? left : x,
            out.compute(inner, chance(70) ? x : value(type, depth), other));
      }
      case 10 ->
          out.compute(
              pick(COMBINING),
              extendedTruth(type, depth),
              chance(60) ? extendedTruth(type, depth) : constant(type));
      case 11, 12 -> {
        Arithmetic op = pick(integerOps);
        yield op.arity() == 1
            ? x
            : out.compute(
                chance(60) ? op : pick(COMBINING),
                out.compute(op, x, constant(type)),
                constant(type));
      }
      case 13 ->
          out.compute(
              Arithmetic.ADD,
              out.compute(pick(List.of(Arithmetic.SREM, Arithmetic.UREM)), quotient, d),
              times(out.compute(divide, x, c * d), d));
      case 7 -> {
        Value y = operand(type, depth);
        Value test = out.compare(pick(INTEGER_COMPARISONS), x, y);
        yield chance(50) ? out.select(test, x, y) : out.select(test, y, x);
      }
      default -> {
        Kind other = pick(INTEGERS);
        Value product = out.compute(Arithmetic.MUL, out.resize(quotient, other, chance(70)), c);
        Value difference = out.compute(Arithmetic.SUB, out.resize(x, other, chance(70)), product);
        yield out.resize(difference, type.kind(), true);
      }
    };
  }

  private Value extendedTruth(Type type, int depth) {
    return out.resize(value(type.withKind(Kind.BOOL), depth), type.kind(), chance(50));
  }

  private Value times(Value value, long factor) {
    Value narrow = chance(50) ? value : out.resize(value, pick(INTEGERS), chance(70));
    Value product = out.compute(Arithmetic.MUL, narrow, chance(90) ? factor : factor + 1);
    return out.resize(product, value.type().kind(), chance(70));
  }
}
