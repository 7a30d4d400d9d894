package dev.clove.cli;

import java.util.Arrays;
import java.util.List;

/**
 * Runs several command lines in one JVM, with a semicolon between each two. The launcher archives
 * the classes that they load, which shortens every later start.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Exits with the highest status of any command. */
  public static void main(String[] arguments) {
    int status = 0;
    for (List<String> rest = Arrays.asList(arguments); !rest.isEmpty(); ) {
      int end = rest.contains(";") ? rest.indexOf(";") : rest.size();
      String[] command = rest.subList(0, end).toArray(String[]::new);
      status = Math.max(status, Main.run(System.out, System.err, command));
      rest = rest.subList(Math.min(end + 1, rest.size()), rest.size());
    }
    System.exit(status);
  }
}
