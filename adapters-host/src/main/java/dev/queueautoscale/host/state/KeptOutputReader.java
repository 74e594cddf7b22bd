package dev.queueautoscale.host.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads what {@link KeptOutput} has kept, and on each further call what has been added since. */
public final class KeptOutputReader {
  private final Path directory;
  private final Optional<String> fileName;
  private final Predicate<String> wanted;

  /** By the file's key, which it keeps when it becomes the earlier one. */
  private Map<Object, Integer> offsets = new HashMap<>();

  private KeptOutputReader(
      StateDirectory state, Optional<String> fileName, Predicate<String> wanted) {
    this.directory = KeptOutput.directoryOf(state);
    this.fileName = fileName;
    this.wanted = wanted;
  }

  public static KeptOutputReader ofWorkload(StateDirectory state, String workload) {
    return new KeptOutputReader(state, Optional.of(KeptOutput.fileOf(workload)), line -> true);
  }

  public static KeptOutputReader ofWorker(StateDirectory state, long pid) {
    return new KeptOutputReader(
        state, Optional.empty(), Pattern.compile("^\\S+ \\[" + pid + "] ").asPredicate());
  }

  public List<String> newLines() throws IOException {
    List<String> names =
        fileName
            .map(List::of)
            .orElseGet(
                () ->
                    List.of(
                        Objects.requireNonNullElse(
                            directory.toFile().list((parent, name) -> name.endsWith(".log")),
                            new String[0])));
    Map<Object, Integer> next = new HashMap<>();
    List<String> lines = new ArrayList<>();
    for (String name : names) {
      read(KeptOutput.earlier(directory.resolve(name)), next, lines);
      read(directory.resolve(name), next, lines);
    }
    offsets = next;
    return lines;
  }

  private void read(Path file, Map<Object, Integer> next, List<String> lines) throws IOException {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      Object key = Objects.requireNonNullElse(attributes.fileKey(), file);
      int offset = offsets.getOrDefault(key, 0);
      if (attributes.size() != offset) {
        byte[] bytes = Files.readAllBytes(file);
        // A new file can have the key of one that was deleted.
        int from = offset > bytes.length ? 0 : offset;
        String text = new String(bytes, from, bytes.length - from, UTF_8);
        String whole = text.substring(0, text.lastIndexOf('\n') + 1);
        whole.lines().filter(wanted).forEach(lines::add);
        offset = from + whole.getBytes(UTF_8).length;
      }
      next.put(key, offset);
    } catch (NoSuchFileException e) {
      // Nothing has been kept there.
    }
  }
}
