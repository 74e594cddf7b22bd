package com.example.embed;

import static java.util.stream.Collectors.toMap;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;

/** One queue in memory, and the adapter through which the manager sees it. */
final class JobQueue implements QueueSource {
  private record Job(Instant queuedAt, Runnable work) {}

  private final Queue<Job> jobs = new LinkedBlockingQueue<>();

  void add(Instant now, Runnable work) {
    jobs.add(new Job(now, work));
  }

  Optional<Runnable> take() {
    return Optional.ofNullable(jobs.poll()).map(Job::work);
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Duration oldest =
        Optional.ofNullable(jobs.peek())
            .map(job -> Duration.between(job.queuedAt(), now))
            .filter(age -> !age.isNegative())
            .orElse(Duration.ZERO);
    ReadResult seen = new ReadResult.Seen(QueueReading.of(jobs.size(), oldest));
    return queues.stream().collect(toMap(name -> name, name -> seen));
  }

  @Override
  public void close() {}
}
