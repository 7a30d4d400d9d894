package dev.clove.compiler.preprocess;

import dev.clove.compiler.source.Position;
import java.util.Arrays;

/**
 * A text with its trigraphs replaced and its lines spliced, which still knows where each character
 * was written. Positions are asked for in the order of the text.
 */
final class SourceText {
  private static final char BYTE_ORDER_MARK = 0xfeff;
  private static final char END_OF_FILE_MARK = 0x1a;

  private final String written;
  private final char[] characters;
  private final int[] origins;
  private String file;
  private int line = 1;
  private int lineStart;
  private String lineText;

  SourceText(String file, String text) {
    this.file = file;
    written = trim(text).replace("\r\n", "\n").replace('\r', '\n');
    lineText = lineAt(0);
    char[] kept = new char[written.length() + 1];
    origins = new int[kept.length];
    int count = 0;
    int at = 0;
    while (at < written.length()) {
      origins[count] = at;
      char c = written.charAt(at++);
      if (c == '?' && at + 1 < written.length() && written.charAt(at) == '?') {
        int trigraph = "=(/)'<!>-".indexOf(written.charAt(at + 1));
        if (trigraph >= 0) {
          c = "#[\\]^{|}~".charAt(trigraph);
          at += 2;
        }
      }
      int next = c == '\\' ? afterSplice(at) : -1;
      if (next >= 0) {
        at = next;
      } else {
        kept[count++] = c;
      }
    }
    origins[count] = written.length();
    kept[count] = '\n';
    characters = Arrays.copyOf(kept, count + 1);
  }

  /** Drops what editors and C programs leave at either end of a text. */
  private static String trim(String text) {
    int start = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? 1 : 0;
    int end = text.length();
    while (end > start && (text.charAt(end - 1) == 0 || text.charAt(end - 1) == END_OF_FILE_MARK)) {
      end--;
    }
    return text.substring(start, end);
  }

  /** The start of the next line if only blanks come before it, or else -1. */
  private int afterSplice(int from) {
    int at = from;
    while (at < written.length() && (written.charAt(at) == ' ' || written.charAt(at) == '\t')) {
      at++;
    }
    return at < written.length() && written.charAt(at) == '\n' ? at + 1 : -1;
  }

  /** The characters, of which the last is a newline. */
  char[] characters() {
    return characters;
  }

  Position position(int index) {
    int offset = origins[index];
    while (offset > lineStart + lineText.length()) {
      lineStart += lineText.length() + 1;
      lineText = lineAt(lineStart);
      line++;
    }
    return new Position(file, line, offset - lineStart + 1, lineText);
  }

  /** Gives a number and a file name to the line after the newline at {@code index}. */
  void renumber(int index, int nextLine, String name) {
    position(index);
    line = nextLine - 1;
    file = name;
  }

  private String lineAt(int start) {
    int end = written.indexOf('\n', start);
    return written.substring(start, end < 0 ? written.length() : end);
  }
}
