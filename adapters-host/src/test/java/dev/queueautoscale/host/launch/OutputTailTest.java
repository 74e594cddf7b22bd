package dev.queueautoscale.host.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTailTest {
  @TempDir private Path directory;
  private Path file;
  private OutputTail tail;

  @BeforeEach
  void open() {
    file = directory.resolve("out");
    tail = new OutputTail(() -> file, 0);
  }

  private void write(String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  @Test
  void waitsForTheEndOfALineUntilTheWorkerIsGone() throws IOException {
    write("één\r\ntw");
    assertThat(tail.read(false)).containsExactly("één");
    write("o\nthree");
    assertThat(tail.read(false)).containsExactly("two");
    assertThat(tail.read(true)).containsExactly("three");
  }

  @Test
  void aFloodIsSkippedWithANoteAndTheFileEmptied() throws IOException {
    write("1234567\n".repeat(OutputTail.MOST_BYTES_KEPT / 8 + 1));
    assertThat(tail.read(false))
        .hasSize(OutputTail.MOST_LINES_A_READ + 1)
        .first()
        .isEqualTo("(8372616 bytes of output skipped)");
    assertThat(file).isEmptyFile();
    write("next\n");
    assertThat(tail.read(false)).containsExactly("next");
  }

  @Test
  void aVeryLongLineIsCut() throws IOException {
    write("x".repeat(100_000) + "\n");
    assertThat(tail.read(false)).containsExactly("x".repeat(OutputTail.LONGEST_LINE) + "…");
  }

  @Test
  void aFloodOfShortLinesIsCutToItsEnd(@TempDir Path flooded) throws IOException {
    Path log = Files.writeString(flooded.resolve("log"), "y\n".repeat(100_000) + "last\n");
    assertThat(new OutputTail(() -> log, 0).read(false))
        .hasSize(OutputTail.MOST_LINES_A_READ + 1)
        .endsWith("last")
        .first()
        .asString()
        .contains("skipped");
  }
}
