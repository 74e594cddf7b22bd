package com.example;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.QueueReading;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts each queue's files, and ages them from when they were written. */
record SpoolSource(Path spool) implements QueueSource {
  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, ReadResult> results = new HashMap<>();
    queues.forEach(queue -> results.put(queue, read(spool.resolve(queue).toFile())));
    return results;
  }

  private static ReadResult read(File directory) {
    // Files are stamped by the wall clock, which the manager's own time is not.
    long now = System.currentTimeMillis();
    File[] jobs = directory.listFiles(file -> !file.isHidden());
    if (jobs == null) {
      // Never an empty queue: that would stop the workers, whereas blindness holds them.
      return new ReadResult.Blind("can't list " + directory);
    }
    long oldest = now;
    for (File job : jobs) {
      // It is 0 for a job that a worker has taken in the meantime.
      long written = job.lastModified();
      oldest = written == 0 ? oldest : Math.min(oldest, written);
    }
    return new ReadResult.Seen(QueueReading.of(jobs.length, Duration.ofMillis(now - oldest)));
  }

  @Override
  public void close() {}
}
