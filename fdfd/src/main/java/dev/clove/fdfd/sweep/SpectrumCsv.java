package dev.clove.fdfd.sweep;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A spectrum as a table, with a row for each wavelength. */
final class SpectrumCsv {
  private SpectrumCsv() {}

  static String of(Spectrum spectrum) throws IOException {
    List<Response> responses = spectrum.responses();
    var text = new StringWriter();
    Map<String, double[]> columns = spectrum.columns();
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
      // A spreadsheet would run a heading that starts like a formula.
      csv.writeRecord(
          Stream.concat(
                  Stream.of("wavelength_nm", "converged"),
                  columns.keySet().stream()
                      .map(name -> name.matches("(?s)\\s*[-=+@].*") ? "'" + name : name))
              .toList());
      for (int i = 0; i < responses.size(); i++) {
        var row =
            csv.writeRecord()
                .writeField(Outputs.name(responses.get(i).wavelength()))
                .writeField(Boolean.toString(responses.get(i).converged()));
        for (double[] powers : columns.values()) {
          row.writeField(String.format(Locale.ROOT, "%.9g", powers[i]));
        }
        row.endRecord();
      }
    }
    return text.toString();
  }
}
