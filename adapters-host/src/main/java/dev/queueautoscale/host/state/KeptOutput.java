package dev.queueautoscale.host.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.time.Clock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The latest output of each workload's workers, as the log shows it, for {@code logs}. Each has a
 * file, and the one before it. Any thread may add lines, and one writes them.
 */
public final class KeptOutput implements EventSink, AutoCloseable {
  static final int MOST_BYTES_A_FILE = 512 << 10;
  static final long MOST_BYTES = 64 << 20;
  private static final int MOST_CHARACTERS_WAITING = 2 << 20;
  private static final String EARLIER = ".1";

  private final Path directory;
  private final Clock clock;
  private Map<String, StringBuilder> waiting = new HashMap<>();
  private int characters;
  private final Object writing = new Object();
  private long bytesSincePrune = MOST_BYTES;

  public KeptOutput(StateDirectory state, Clock clock) {
    this.directory = directoryOf(state);
    this.clock = clock;
  }

  static Path directoryOf(StateDirectory state) {
    return state.resolve("logs");
  }

  /** A queue's name may be anything, so it is no part of a file's. */
  static String fileOf(String workload) {
    return Digest.of(workload) + ".log";
  }

  static Path earlier(Path file) {
    return file.resolveSibling(file.getFileName() + EARLIER);
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.WorkerOutput output) {
      add(output.workload(), output.pid(), output.line());
    } else if (event instanceof Event.WorkerExited exit && exit.exitCode().isPresent()) {
      add(exit.workload(), exit.pid(), "(exited with code " + exit.exitCode().getAsInt() + ")");
    }
  }

  private synchronized void add(String workload, long pid, String text) {
    String line = clock.now().truncatedTo(ChronoUnit.SECONDS) + " [" + pid + "] " + text + "\n";
    if (characters < MOST_CHARACTERS_WAITING) {
      characters += line.length();
      waiting.computeIfAbsent(workload, name -> new StringBuilder()).append(line);
    }
  }

  private synchronized Map<String, StringBuilder> take() {
    Map<String, StringBuilder> taken = waiting;
    waiting = new HashMap<>();
    characters = 0;
    return taken;
  }

  public void write() {
    synchronized (writing) {
      try {
        for (Map.Entry<String, StringBuilder> lines : take().entrySet()) {
          append(directory.resolve(fileOf(lines.getKey())), lines.getValue());
        }
        if (bytesSincePrune > MOST_BYTES_A_FILE) {
          bytesSincePrune = 0;
          prune();
        }
      } catch (IOException e) {
        // On a full disk these lines are only in the log.
      }
    }
  }

  private void append(Path file, StringBuilder lines) throws IOException {
    int from =
        lines.length() <= MOST_BYTES_A_FILE
            ? 0
            : lines.indexOf("\n", lines.length() - MOST_BYTES_A_FILE) + 1;
    byte[] bytes = lines.substring(from).getBytes(UTF_8);
    if (Files.exists(file) && Files.size(file) + bytes.length > MOST_BYTES_A_FILE) {
      Files.move(file, earlier(file), StandardCopyOption.REPLACE_EXISTING);
    }
    if (!Files.isDirectory(directory)) {
      // Not its parents: a state directory that was deleted is put back with the right permissions.
      Files.createDirectory(directory);
    }
    Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    bytesSincePrune += bytes.length;
  }

  /** Deletes the files that were written longest ago, until the rest fit. */
  private void prune() {
    File[] files = Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0]);
    Arrays.sort(files, Comparator.comparingLong(File::lastModified).reversed());
    long bytes = 0;
    for (File file : files) {
      bytes += file.length();
      if (bytes > MOST_BYTES) {
        file.delete();
      }
    }
  }

  @Override
  public void close() {
    write();
  }
}
