package dev.queueautoscale.brokers.sqs;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.CountedQueue;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One queue, which is asked for its counts no more often than its SLA needs: each request is paid
 * for.
 */
final class PolledQueue {
  private static final Duration LONGEST_PAUSE = ofMinutes(5);
  private static final Duration LONGEST_BLIND_PAUSE = ofSeconds(10);

  /** Jobs that are taken as they come may not show in any one count. */
  private static final Duration IDLE_AFTER = ofMinutes(1);

  /** Ticks are not exactly a second apart. */
  private static final Duration EARLY = ofMillis(200);

  private final String name;
  private final CountedQueue counted;
  private final Optional<Duration> lag;
  private Optional<String> url;
  private ReadResult result = new ReadResult.Blind("it has yet to be asked for");
  private Instant polledAt = Instant.MIN;
  private Instant activeAt = Instant.MIN;

  /** The {@code name} is that in SQS, or the queue's URL. */
  PolledQueue(String name, Unacknowledged unacknowledged, Optional<Duration> lag) {
    this.name = name;
    this.counted = new CountedQueue(unacknowledged);
    this.lag = lag;
    this.url = Optional.of(name).filter(PolledQueue::isUrl);
  }

  static boolean isUrl(String queue) {
    return queue.matches("https?://.+");
  }

  /**
   * A third of what the lag and a boot leave of the SLA, so that most of it is left for the jobs.
   * Where they leave little or nothing, haste would gain little.
   */
  static Duration idlePause(WorkloadSettings settings, Duration lag) {
    Duration sla = settings.sla().target();
    Duration left =
        sla.minus(lag).minus(settings.spawn().fallback()).minus(settings.workers().sleep());
    return Collections.min(
        List.of(LONGEST_PAUSE, Collections.max(List.of(left.dividedBy(3), sla.dividedBy(10)))));
  }

  boolean isDue(Duration idlePause, Instant now) {
    Duration pause =
        result instanceof ReadResult.Blind
            ? Collections.min(List.of(idlePause, LONGEST_BLIND_PAUSE))
            : idlePause;
    return polledAt.isBefore(activeAt.plus(IDLE_AFTER))
        || now.plus(EARLY).isAfter(polledAt.plus(pause));
  }

  void poll(SqsLink link, Instant now) throws SqsFailure {
    if (url.isEmpty() && !name.matches("(?=.{1,80}$)[\\w-]+(\\.fifo)?")) {
      throw new SqsFailure(
          SqsFailure.Scope.QUEUE,
          "'%s' can't be the name of an SQS queue, which has up to 80 letters, digits, - and _"
              .formatted(name));
    }
    url = Optional.of(url.isPresent() ? url.get() : link.urlOf(name));
    saw(link.count(url.get(), lag), now);
  }

  void saw(CountedQueue.Counts counts, Instant now) {
    result = new ReadResult.Seen(counted.next(counts, OptionalLong.empty(), now));
    polledAt = now;
    activeAt = counts.ready() + counts.unacknowledged().orElse(0) > 0 ? now : activeAt;
  }

  void failed(SqsFailure failure, Instant now) {
    result = new ReadResult.Blind(failure.reason());
    polledAt = now;
  }

  /** As of the last poll, after which only an idle queue's is kept for long. */
  ReadResult result() {
    return result;
  }
}
