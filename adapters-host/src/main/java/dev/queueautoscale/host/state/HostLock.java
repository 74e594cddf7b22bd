package dev.queueautoscale.host.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.host.proc.Proc;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets one manager run per state directory. The kernel frees it however its holder ends. A holder
 * is asked to give way through a file, since we signal only processes that we started.
 */
public final class HostLock implements AutoCloseable {
  private static final Duration RETRY = ofMillis(50);

  /** Outlasts another command's look at the lock, and a new holder's writing of its name. */
  private static final Duration BRIEFLY = ofMillis(200);

  private static final Duration HANDOVER_TIMEOUT = ofSeconds(20);

  /**
   * Closing any descriptor of a file drops this process's lock on it, so it's never opened twice.
   */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final StateDirectory directory;
  private final LockHolder holder;

  /** The files that say who holds the lock, to be put back with it. */
  private final Map<Path, String> kept = new HashMap<>();

  private FileChannel channel;
  private Optional<Object> lockedFile;

  private HostLock(StateDirectory directory, FileChannel channel, LockHolder holder)
      throws IOException {
    this.directory = directory;
    this.channel = channel;
    this.holder = holder;
    this.lockedFile = fileAtLockPath();
    keep(directory.resolve("holder.json"), holder);
  }

  /** Takes the lock; with {@code replace}, from a running manager too. */
  public static HostLock acquire(
      StateDirectory directory, LockHolder me, boolean replace, Clock clock)
      throws IOException, LockHeldException {
    Instant start = clock.now();
    boolean asked = false;
    try {
      while (true) {
        // A manager whose directory was deleted is about to put its lock back.
        boolean deleted =
            !Files.exists(directory.resolve("holder.json"))
                && Proc.anyJavaHasOpen(
                    directory.path().toRealPath().resolve("lock") + " (deleted)");
        Optional<FileChannel> locked = deleted ? Optional.empty() : tryLock(directory);
        if (locked.isPresent()) {
          return new HostLock(directory, locked.get(), me);
        }
        Optional<LockHolder> other =
            StateFiles.read(directory.resolve("holder.json"), LockHolder.class);
        boolean givesWay = replace || (!me.guard() && other.filter(LockHolder::guard).isPresent());
        if (clock.now().isAfter(start.plus(givesWay ? HANDOVER_TIMEOUT : BRIEFLY))) {
          throw held(other, givesWay);
        }
        if (givesWay && other.isPresent()) {
          StateFiles.writeText(directory.resolve("handover"), other.get().token());
          asked = true;
        }
        clock.sleep(RETRY);
      }
    } finally {
      if (asked) {
        // A holder that wakes later must not hand over to nobody.
        Files.deleteIfExists(directory.resolve("handover"));
      }
    }
  }

  /** The live holder, if any. */
  public static Optional<LockHolder> holder(StateDirectory directory) throws IOException {
    if (!Files.exists(directory.resolve("holder.json"))) {
      return Optional.empty();
    }
    Optional<FileChannel> free = tryLock(directory);
    if (free.isPresent()) {
      unlock(directory, free.get());
      return Optional.empty();
    }
    return StateFiles.read(directory.resolve("holder.json"), LockHolder.class);
  }

  StateDirectory directory() {
    return directory;
  }

  synchronized void keep(Path file, Object value) throws IOException {
    StateFiles.writeDurably(file, value);
    kept.put(file, StoredJson.write(value));
  }

  /**
   * Puts the lock and its files back if they were deleted or spoilt, and returns whether any was.
   *
   * @throws LockHeldException if another process has locked a new file in its place
   */
  public synchronized boolean restore() throws IOException, LockHeldException {
    boolean misfits = channel.isOpen() && directory.setAsideMisfits();
    boolean replaced = channel.isOpen() && !fileAtLockPath().equals(lockedFile);
    if (replaced) {
      String taken = "another manager has taken this host's lock, whose file was deleted";
      FileChannel fresh =
          lockFile(directory.create()).orElseThrow(() -> new LockHeldException(taken));
      channel.close();
      channel = fresh;
      lockedFile = fileAtLockPath();
    }
    for (Map.Entry<Path, String> file : kept.entrySet()) {
      if (channel.isOpen()
          && file.getKey().toFile().length() != file.getValue().getBytes(UTF_8).length) {
        StateFiles.writeText(file.getKey(), file.getValue());
        replaced = true;
      }
    }
    return replaced || misfits;
  }

  /** Tells one file from another that has taken its name. */
  private Optional<Object> fileAtLockPath() throws IOException {
    try {
      BasicFileAttributes file =
          Files.readAttributes(directory.resolve("lock"), BasicFileAttributes.class);
      return Optional.of(Objects.requireNonNullElse(file.fileKey(), file.creationTime()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  public boolean handoverRequested() {
    Path request = directory.resolve("handover");
    try {
      return Files.exists(request) && Files.readString(request).equals(holder.token());
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    unlock(directory, channel);
  }

  private static LockHeldException held(Optional<LockHolder> other, boolean wasAsked) {
    String who = other.map(LockHolder::describe).orElse("its pid is not known yet");
    return new LockHeldException(
        wasAsked
            ? "the running manager (%s) did not hand over within %s; if it hangs, kill it with SIGKILL and run again, and its workers will be adopted"
                .formatted(who, Seconds.text(HANDOVER_TIMEOUT))
            : "a manager for this app is already running on this host (%s); use --replace to take over its workers"
                .formatted(who));
  }

  private static Optional<FileChannel> tryLock(StateDirectory directory) throws IOException {
    if (!OPEN.add(directory.path())) {
      return Optional.empty();
    }
    Optional<FileChannel> locked = Optional.empty();
    try {
      locked = lockFile(directory);
      return locked;
    } finally {
      if (locked.isEmpty()) {
        OPEN.remove(directory.path());
      }
    }
  }

  private static Optional<FileChannel> lockFile(StateDirectory directory) throws IOException {
    FileChannel channel =
        FileChannel.open(
            directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    FileLock lock = null;
    try {
      lock = channel.tryLock();
      return lock == null ? Optional.empty() : Optional.of(channel);
    } finally {
      if (lock == null) {
        channel.close();
      }
    }
  }

  private static void unlock(StateDirectory directory, FileChannel channel) throws IOException {
    try {
      channel.close();
    } finally {
      OPEN.remove(directory.path());
    }
  }

  /** Another process holds the host lock. */
  public static final class LockHeldException extends Exception {
    LockHeldException(String message) {
      super(message);
    }
  }
}
