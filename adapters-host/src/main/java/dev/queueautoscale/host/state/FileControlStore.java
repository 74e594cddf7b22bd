package dev.queueautoscale.host.state;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.time.Clock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;

/** Keeps a single host's controls in its state directory, where only its owner can give them. */
public final class FileControlStore implements ControlStore {
  private interface Step<T> {
    T run() throws IOException;
  }

  private final Path file;
  private final Path lock;
  private final Clock clock;
  private final EventSink events;

  public FileControlStore(StateDirectory state, Clock clock, EventSink events) {
    this.file = state.resolve("controls.json");
    this.lock = state.resolve("controls.lock");
    this.clock = clock;
    this.events = events;
  }

  @Override
  public Optional<Controls> read() {
    try {
      return Files.exists(file)
          ? StateFiles.read(file, Controls.class).or(() -> locked(this::readOrSetAside))
          : Optional.empty();
    } catch (IOException e) {
      return locked(this::readOrSetAside);
    }
  }

  @Override
  public Controls update(BiFunction<Controls, Instant, Controls> change) {
    return locked(
        () -> {
          Controls next =
              change.apply(readOrSetAside().orElse(Controls.begunAt(clock.now())), clock.now());
          StateFiles.writeDurably(file, next);
          return next;
        });
  }

  /** A damaged file may have held a pause, so the operator is told of it. */
  private Optional<Controls> readOrSetAside() throws IOException {
    Optional<Controls> stored =
        Files.isRegularFile(file) ? StateFiles.read(file, Controls.class) : Optional.empty();
    if (stored.isEmpty() && Files.exists(file)) {
      Path aside = file.resolveSibling("controls.damaged-" + clock.now().toEpochMilli());
      Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING);
      events.accept(new Event.ControlsSetAside(file.toString(), aside.toString()));
    }
    return stored;
  }

  private <T> T locked(Step<T> step) {
    // A file lock keeps out other processes, but not other threads.
    synchronized (FileControlStore.class) {
      try (FileChannel channel =
          FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        return step.run();
      } catch (IOException e) {
        throw new StoreException("can't use " + file + ": " + e.getMessage());
      }
    }
  }
}
