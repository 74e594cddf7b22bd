package dev.queueautoscale.host.state;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.time.Clock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;

/** Keeps a single host's controls in its state directory, where only its owner can give them. */
public final class FileControlStore implements ControlStore {
  private final Path file;
  private final Path lock;
  private final Clock clock;

  public FileControlStore(StateDirectory state, Clock clock) {
    this.file = state.resolve("controls.json");
    this.lock = state.resolve("controls.lock");
    this.clock = clock;
  }

  @Override
  public Optional<Controls> read() {
    try {
      // A damaged file may have held a pause, so it must not pass for none.
      return Files.exists(file)
          ? Optional.of(
              StateFiles.read(file, Controls.class)
                  .orElseThrow(
                      () ->
                          new IOException(
                              "it is damaged; delete it, and give any pause or pin again")))
          : Optional.empty();
    } catch (IOException e) {
      throw new StoreException("can't read " + file + ": " + e.getMessage());
    }
  }

  @Override
  public Controls update(BiFunction<Controls, Instant, Controls> change) {
    // A file lock keeps out other processes, but not other threads.
    synchronized (FileControlStore.class) {
      try (FileChannel channel =
          FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        Controls next = change.apply(read().orElse(Controls.NONE), clock.now());
        StateFiles.write(file, next);
        return next;
      } catch (IOException e) {
        throw new StoreException("can't write " + file + ": " + e.getMessage());
      }
    }
  }
}
