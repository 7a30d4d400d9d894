package dev.clove.compiler.check;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Escape;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.Datum;
import dev.clove.compiler.typed.Place;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import java.io.ByteArrayOutputStream;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads character constants and string literals. */
final class Strings {
  private final Unit unit;

  Strings(Unit unit) {
    this.unit = unit;
  }

  Term character(Token token) {
    byte[] bytes = decode(token);
    if (bytes.length == 0) {
      return unit.error(token.position(), "empty character constant");
    }
    if (bytes.length > 1) {
      unit.warning(token.position(), "multi-character character constant");
    }
    return new Term.Literal(Scalar.INT, Escape.character(bytes), token.position());
  }

  /** A string's bytes in UTF-8, without the zero that ends it. */
  byte[] bytes(Expression.Text text) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    text.pieces().forEach(piece -> all.writeBytes(decode(piece)));
    return all.toByteArray();
  }

  /** A constant array of these bytes and a zero. */
  static Term array(byte[] bytes, Position position) {
    CType type = new Array(Scalar.CHAR, bytes.length + 1L);
    Symbol symbol =
        new Symbol("string literal", type, Qualifiers.NONE.in(Space.CONSTANT), position);
    NavigableMap<Long, Datum> content = new TreeMap<>();
    for (int i = 0; i < bytes.length; i++) {
      content.put((long) i, new Datum.Bits(new Constant(Type.I8, bytes[i])));
    }
    symbol.initialise(content);
    return new Term.Load(new Place.Named(symbol, position));
  }

  private byte[] decode(Token token) {
    String quoted = token.text();
    if (Character.isLetter(quoted.charAt(0))) {
      unit.error(token.position(), "wide characters are not supported");
      return new byte[1];
    }
    return Escape.decode(
        quoted.substring(1, quoted.length() - 1),
        escape -> {
          if (escape.isUnknown()) {
            unit.warning(token.position(), escape.problem());
          } else {
            unit.error(token.position(), escape.problem());
          }
        });
  }
}
