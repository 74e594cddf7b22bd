package dev.queueautoscale.host.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.formats.json.UnreadableRecordException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and writes the JSON files of the state directory. Each carries its format's version. */
public final class StateFiles {

  private StateFiles() {}

  /** A reader sees the old content or the new, never a part. */
  public static void write(Path file, Object value) throws IOException {
    writeText(file, StoredJson.write(value));
  }

  /** For what must survive a power cut: the content is on the disk before the name points to it. */
  public static void writeDurably(Path file, Object value) throws IOException {
    writeText(
        file,
        StoredJson.write(value),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.WRITE,
        StandardOpenOption.SYNC);
    try (FileChannel directory = FileChannel.open(file.resolveSibling("."))) {
      directory.force(true);
    } catch (IOException e) {
      // Not every system can sync a directory; the old content is then still whole.
    }
  }

  public static void writeText(Path file, String text, OpenOption... options) throws IOException {
    Path draft =
        file.resolveSibling(file.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
    try {
      Files.move(Files.writeString(draft, text, options), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  /**
   * Empty if the file is missing, or was cut short by a power loss.
   *
   * @throws IOException also if a later release wrote it in a format that this one can't read
   */
  public static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
    try {
      return Optional.of(StoredJson.read(new String(Files.readAllBytes(file), UTF_8), type));
    } catch (UnreadableRecordException e) {
      if (e.laterRelease()) {
        throw new IOException(file + " " + e.getMessage(), e);
      }
      return Optional.empty();
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  public static void deleteTree(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
