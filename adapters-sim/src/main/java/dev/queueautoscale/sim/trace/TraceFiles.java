package dev.queueautoscale.sim.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads a file of jobs: a recording if it starts as JSON does, and otherwise a CSV trace. */
public final class TraceFiles {
  private TraceFiles() {}

  public static Trace read(
      Path file,
      Optional<String> queue,
      TraceOptions options,
      WorkloadSettings settings,
      Consumer<String> warnings) {
    try {
      return isRecording(file)
          ? new RecordedTrace(file, queue, options, settings, warnings).read()
          : new CsvTrace(file, options).read();
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (TraceException e) {
      throw new BadInputException(Text.plain(file + ": " + e.getMessage()));
    }
  }

  private static boolean isRecording(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException("it is read more than once, so it must be an ordinary file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      // Past any byte-order mark and white space.
      return Pattern.compile("[^!-~]*\\{")
          .matcher(new String(in.readNBytes(1024), UTF_8))
          .lookingAt();
    }
  }
}
