package dev.queueautoscale.host.load;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads figures from the kernel's small text files. */
final class KernelFiles {
  private static final Pattern SPACE = Pattern.compile("\\s+");

  private KernelFiles() {}

  static List<String> words(String line) {
    return SPACE.splitAsStream(line.strip()).toList();
  }

  /** The lines of a file, as words. A file that this kernel lacks has none. */
  static List<List<String>> table(Path file) throws IOException {
    if (!Files.exists(file)) {
      return List.of();
    }
    return Files.readAllLines(file, StandardCharsets.ISO_8859_1).stream()
        .filter(line -> !line.isBlank())
        .map(KernelFiles::words)
        .toList();
  }

  /** A word of the first line, unless it stands for "no limit". */
  static Optional<Double> number(Path file, int position) throws IOException {
    return table(file).stream()
        .findFirst()
        .map(words -> words.get(position))
        .filter(word -> !word.equals("max") && !word.equals("-1"))
        .map(Double::valueOf);
  }

  /** The number after {@code key}, on the line that starts with it. */
  static Optional<Double> number(Path file, String key) throws IOException {
    return value(file, key).map(Double::valueOf);
  }

  /** The word after {@code key}, on the line that starts with it. */
  static Optional<String> value(Path file, String key) throws IOException {
    return table(file).stream()
        .filter(words -> words.get(0).equals(key))
        .findFirst()
        .map(words -> words.get(1));
  }
}
