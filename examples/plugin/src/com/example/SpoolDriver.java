package com.example;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Queues that are directories, with a file for each job. */
public final class SpoolDriver implements Driver {
  private static final Key<Path> PATH =
      Key.path("path", "The directory that holds one for each queue.").required("./spool");

  @Override
  public String name() {
    return "spool";
  }

  @Override
  public List<Key<?>> keys() {
    return List.of(PATH);
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    return block.find(PATH).map(Spool::new);
  }

  private record Spool(Path path) implements Connection {
    @Override
    public String location() {
      return path.toString();
    }

    @Override
    public QueueSource open() {
      return new SpoolSource(path);
    }
  }
}
