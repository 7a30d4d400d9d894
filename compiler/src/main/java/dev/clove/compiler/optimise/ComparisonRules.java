package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.as;
import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.hasConstant;
import static dev.clove.compiler.optimise.Shapes.is;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Value;
import org.jspecify.annotations.Nullable;

/** Comparisons that the operands' ranges do not already decide. */
final class ComparisonRules {
  private ComparisonRules() {}

  static @Nullable Value rewrite(Folder out, Comparison op, Value a, Value b) {
    Kind kind = a.type().kind();
    if (kind.isFloat()) {
      // (double) x < (double) y → x < y
      Value x = FloatRules.single(a);
      Value y = FloatRules.single(b);
      return x != null && y != null ? out.compare(op, x, y) : null;
    }
    // x == x → true and x < x → false
    if (a.equals(b)) {
      boolean holds = op == Comparison.EQ || op == Comparison.SLE || op == Comparison.ULE;
      return new Constant(a.type().withKind(Kind.BOOL), holds ? 1 : 0);
    }
    if (kind == Kind.BOOL) {
      // p != q → p ^ q
      Value differ = out.compute(Arithmetic.XOR, a, b);
      return op == Comparison.NE ? differ : out.not(differ);
    }
    if (op == Comparison.EQ || op == Comparison.NE) {
      return kind == Kind.POINTER ? pointers(out, op, a, b) : equality(out, op, a, b);
    }
    boolean unsigned = op == Comparison.ULT || op == Comparison.ULE;
    return unsigned && kind != Kind.POINTER ? unsigned(out, op, a, b) : null;
  }

  private static @Nullable Value equality(Folder out, Comparison op, Value a, Value b) {
    if (!(b instanceof Constant c)) {
      return null;
    }
    // x + d == c → x == c - d
    if (a instanceof Instruction sum && hasConstant(sum, Arithmetic.ADD)) {
      return out.compare(op, sum.operand(0), new Constant(a.type(), c.bits() - constantOf(sum)));
    }
    // x - y == 0 → x == y, and so for x ^ y
    Instruction difference = as(a, Arithmetic.SUB);
    difference = difference != null ? difference : as(a, Arithmetic.XOR);
    return difference != null && c.bits() == 0
        ? out.compare(op, difference.operand(0), difference.operand(1))
        : null;
  }

  private static @Nullable Value unsigned(Folder out, Comparison op, Value a, Value b) {
    boolean strict = op == Comparison.ULT;
    // x < y → the signed x < y if neither is negative
    if (out.isNatural(a) && out.isNatural(b)) {
      return out.compare(strict ? Comparison.SLT : Comparison.SLE, a, b);
    }
    // 0 < x → x != 0
    if (is(a, strict ? 0 : 1)) {
      return out.compare(Comparison.NE, b, Constant.zero(b.type()));
    }
    // x <= 0 → x == 0
    return is(b, strict ? 1 : 0) ? out.compare(Comparison.EQ, a, Constant.zero(a.type())) : null;
  }

  private static @Nullable Value pointers(Folder out, Comparison op, Value a, Value b) {
    // &v == null → false
    if (b instanceof Constant && Location.variable(a) != null) {
      return op == Comparison.EQ ? Constant.FALSE : Constant.TRUE;
    }
    // p + x == p + y → x == y
    return Location.base(a).equals(Location.base(b))
        ? out.compare(op, Location.offset(a), Location.offset(b))
        : null;
  }
}
