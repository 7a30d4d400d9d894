package dev.clove.icd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An entry of the loader's dispatch table. */
record ApiFunction(String name, int arity, Result result) {
  /** What it returns. Beside an object, the status goes through the last argument. */
  enum Result {
    STATUS,
    OBJECT,
    ADDRESS
  }

  static List<ApiFunction> table() {
    var table = new ArrayList<ApiFunction>();
    for (String line : Shim.resource("functions.txt").split("\n", -1)) {
      if (line.startsWith("cl")) {
        String[] words = line.strip().split(" ", -1);
        table.add(
            new ApiFunction(
                words[0],
                Integer.parseInt(words[1]),
                Result.valueOf(words[2].toUpperCase(Locale.ROOT))));
      }
    }
    return List.copyOf(table);
  }
}
