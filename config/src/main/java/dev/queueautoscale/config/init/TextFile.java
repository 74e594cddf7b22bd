package dev.queueautoscale.config.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file that is to be imported. */
final class TextFile {
  private static final int MOST_BYTES = 1 << 20;

  private TextFile() {}

  /** With LF for line ends. */
  static String read(Path file) {
    // Opening a pipe would wait for a writer.
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Origin.of(file).problem("is not a plain file; name a file with --from");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw Origin.of(file).problem("is larger than 1 MiB, the most that init reads");
      }
      String text = new String(bytes, UTF_8).replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
      if (text.contains("\0")) {
        throw Origin.of(file).problem("is not UTF-8 text; save it as UTF-8");
      }
      return text;
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }

  /** For a line that counts. A comment may be in any encoding. */
  static void requireText(String line, Origin origin) {
    if (line.length() > Program.LONGEST_VALUE) {
      throw origin.problem("is longer than 16 KiB, the most that init reads of one value");
    }
    if (line.contains("\uFFFD")) {
      throw origin.problem("is not UTF-8 text; save the file as UTF-8");
    }
    if (line.contains("\u00A0")) {
      throw origin.problem("has a no-break space; use a plain one");
    }
  }
}
