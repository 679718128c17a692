package io.poolscope.store;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.poolscope.model.ExitReason;
import io.poolscope.model.Finding;
import io.poolscope.model.Pool;
import io.poolscope.model.Snapshot;
import io.poolscope.model.StartReason;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedRecordingTest {
  /** Written by the first release. Every later one must read them, so they never change. */
  private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"dump.json", "journal.jsonl"})
  void formatOneStaysReadable(String name) throws IOException {
    Snapshot read = SavedRecording.read(FORMAT_1.resolve(name));

    Pool pool = read.pools().get(0);
    assertThat(pool.name()).isEqualTo("orders");
    assertThat(pool.workers().started())
        .isEqualTo(Map.of(StartReason.CORE, 1L, StartReason.REPLACEMENT, 3L));
    assertThat(pool.workers().exited()).isEqualTo(Map.of(ExitReason.ABRUPT, 3L));
    assertThat(pool.detail().exitedWorkers())
        .hasSize(3)
        .allMatch(worker -> worker.thrown().message().equals("out of stock"));
    assertThat(read.findings()).extracting(Finding::rule).containsExactly("worker-died");
    assertThat(read.events()).hasSize(8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dump.json", "journal.jsonl"})
  void savingItAgainChangesNothing(String name) throws IOException {
    String text = Files.readString(FORMAT_1.resolve(name));
    ObjectMapper sorting =
        new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    StringBuilder pretty = new StringBuilder();
    for (String line : text.lines().toList()) {
      pretty.append(
          sorting
              .writerWithDefaultPrettyPrinter()
              .writeValueAsString(sorting.readValue(line, Object.class)));
    }
    Snapshot original = SavedRecording.read(FORMAT_1.resolve(name));

    for (byte[] again :
        List.of(
            text.replace("\n", "\r\n\r\n").getBytes(UTF_8),
            text.strip().getBytes(UTF_8),
            ("\uFEFF" + text).getBytes(UTF_8),
            ("\uFEFF" + text).getBytes(UTF_16LE),
            pretty.toString().getBytes(UTF_8))) {
      assertThat(SavedRecording.read(Files.write(folder.resolve("again"), again)))
          .isEqualTo(original);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`` | it is empty",
        "PK garbage | neither a Poolscope dump nor",
        "[1] | neither a Poolscope dump nor",
        "{\"format\":7,\"name\":\"other\"} | neither a Poolscope dump nor",
        "{\"traceEvents\":[]} | neither a Poolscope dump nor",
        "{\"format\":2,\"pools\":\"new\"} | has format 2, and this Poolscope reads up to format 1",
        "{\"journal\":\"poolscope\",\"format\":2} | has format 2",
        "{\"format\":1,\"jvm\":{\"pid\": | dump is cut short or damaged at line 1, column 26",
        "{\"format\":1,\"jvm\":{\"pid\":\"x\"}} | in jvm.pid",
        "{\"journal\":\"poolscope\",\"format\":1,\"part\":1} | before its first snapshot"
      })
  void anythingElseGetsItsCause(String content, String cause) throws IOException {
    assertRefused(Files.writeString(folder.resolve("file"), content), cause);
  }

  @Test
  void twoDumpsInOneFileAreRefused() throws IOException {
    String dump = Files.readString(FORMAT_1.resolve("dump.json"));

    assertRefused(
        Files.writeString(folder.resolve("file"), dump + dump), "more follows the dump at line 2");
  }

  @Test
  void whatIsNoFileOfASaneSizeIsRefused() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("huge").toFile(), "rw")) {
      sparse.setLength(SavedRecording.MAX_BYTES + 1);
    }

    assertRefused(folder.resolve("huge"), "limit of 512 MiB");
    assertRefused(folder.resolve("absent"), "no such file");
    assertRefused(folder, "it is a folder");
  }

  private static void assertRefused(Path file, String cause) {
    assertThatIOException()
        .isThrownBy(() -> SavedRecording.read(file))
        .withMessageContainingAll(file.toString(), cause);
  }
}
