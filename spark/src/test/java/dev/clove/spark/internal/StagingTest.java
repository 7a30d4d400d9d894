package dev.clove.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.spark.RemoteFileSystem;
import dev.clove.spark.Sessions;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagingTest {
  static final List<String> NAMES = List.of("a b.txt", "c:d%20[é]*.txt", "e.txt");

  @TempDir Path folder;

  interface Hitch extends Serializable {
    void at(String name) throws IOException;
  }

  static void write(SparkSession spark, Location outputs, Hitch hitch) throws IOException {
    try (Staging staging = Staging.in(spark, outputs)) {
      Jobs.each(
          spark,
          NAMES,
          name ->
              staging.stage(
                  name,
                  path -> {
                    Files.writeString(path, "half");
                    hitch.at(name);
                    Files.writeString(path, name + " on " + TaskDevice.alone().describe().id());
                  }),
          (index, staged) -> staging.publish(staged, outputs.resolve(NAMES.get(index))));
    }
  }

  static void assertComplete(Path folder) throws IOException {
    assertThat(Storage.children(folder)).isEqualTo(NAMES.stream().map(folder::resolve).toList());
    NAMES.forEach(name -> assertThat(folder.resolve(name)).hasContent(name + " on cpu"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void outputsReplaceOldOnesAndNothingElseIsLeft(boolean remote) throws IOException {
    SparkSession spark = Sessions.local();
    Files.writeString(folder.resolve("e.txt"), "old");
    Location outputs = Location.parse(remote ? RemoteFileSystem.url(spark, folder) : "" + folder);
    write(spark, outputs, _ -> {});
    assertComplete(folder);
    Path copy = folder.resolve("copy");
    Storage.of(spark).download(outputs.resolve(NAMES.get(1)), copy);
    assertThat(copy).hasContent(NAMES.get(1) + " on cpu");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAttemptThatOutlivesItsJobLeavesNothing(boolean remote) throws IOException {
    SparkSession spark = Sessions.local();
    Location outputs = Location.parse(remote ? RemoteFileSystem.url(spark, folder) : "" + folder);
    Staging staging = Staging.in(spark, outputs);
    staging.stage(
        "fields",
        path -> {
          staging.close();
          Files.writeString(Files.createDirectories(path).resolve("E.npy"), "late");
        });
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailedJobLeavesNoPartialFile() {
    assertThatThrownBy(
            () ->
                write(
                    Sessions.local(),
                    Location.of(folder),
                    _ -> {
                      throw new IOException("the disk is full");
                    }))
        .isInstanceOf(IOException.class)
        .hasMessage("the disk is full");
    assertThat(folder).isEmptyDirectory();
  }
}
