package dev.clove.cli.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.Source;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.values.Inputs;
import dev.clove.formats.OutputFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "embed", description = "Write a C header that holds a source as a string.")
public final class EmbedCommand extends Subcommand {
  @Parameters(paramLabel = "FILE.cl", description = "OpenCL C.")
  Path file = Path.of("");

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE.cl.h",
      description = "The header to write.")
  Path output = Path.of("");

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The string's name in C. Default: box_max_cl_source for box-max.cl.")
  @Nullable String name;

  @Override
  protected void run(Report report) throws IOException {
    Inputs.require(file);
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(".cl.h")) {
      throw Exit.wrong(file + ": is a header already");
    }
    if (Files.exists(output) && Files.isSameFile(file, output)) {
      throw Exit.wrong(output + ": the header would replace its own source");
    }
    String identifier = name != null ? name : identifier(String.valueOf(file.getFileName()));
    String header = Source.of(file.toString(), text()).toHeader(identifier);
    OutputFile.write(output, out -> out.write(header.getBytes(UTF_8)));
    report.field("output", output);
    report.field("name", identifier);
  }

  private String text() throws IOException {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw Exit.wrong(file + ": is not UTF-8 text");
    }
  }

  private static String identifier(String fileName) {
    return fileName.replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_") + "_source";
  }
}
