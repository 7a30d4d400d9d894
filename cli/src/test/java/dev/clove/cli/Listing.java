package dev.clove.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fenced block of the manual. */
record Listing(String page, int line, String language, String text) {
  private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

  /** Those in this language, from all pages but Spark's, whose own module tests them. */
  static List<Listing> in(String language) throws IOException {
    var listings = new ArrayList<Listing>();
    try (Stream<Path> docs = Files.list(Outcome.PROJECT.resolve("docs"))) {
      Stream<Path> pages = docs.filter(file -> file.toString().endsWith(".md")).sorted();
      for (Path page :
          Stream.concat(Stream.of(Outcome.PROJECT.resolve("README.md")), pages).toList()) {
        String name = page.getFileName().toString().replace(".md", "");
        String text = Files.readString(page);
        for (Matcher block = FENCED.matcher(text); block.find(); ) {
          if (block.group(1).equals(language) && !name.equals("spark")) {
            int line = (int) text.substring(0, block.start(2)).lines().count() + 1;
            listings.add(new Listing(name, line, language, block.group(2)));
          }
        }
      }
    }
    return listings;
  }

  @Override
  public String toString() {
    return page + ".md:" + line;
  }
}
