package dev.queueautoscale.drivers.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * An app as its worker would find it on starting.
 *
 * @param environment all the variables that the worker will have
 */
public record WorkerApp(Flags flags, Path directory, Map<String, String> environment) {
  private static final int MOST_BYTES = 2 << 20;

  /** A variable that the command sets, as in {@code env NAME=value}, wins. */
  public WorkerApp {
    Map<String, String> all = new HashMap<>(environment);
    for (String word : flags.words()) {
      if (word.matches("[A-Z_][A-Z_\\d]*=[^$]*")) {
        String[] nameAndValue = word.split("=", 2);
        all.put(nameAndValue[0], nameAndValue[1].replaceAll("[\"';]", ""));
      }
    }
    environment = all;
  }

  /** One of an app's own files, with LF for line ends. Absent if it can't be read. */
  public static Optional<String> text(Path file) {
    // Opening a pipe would wait for a writer.
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(MOST_BYTES), UTF_8);
      return Optional.of(text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Without the environment, which holds secrets. */
  @Override
  public String toString() {
    return "the app in " + directory;
  }
}
