package dev.queueautoscale.brokers.sqs;

import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.source.CountedQueue;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Queues in Amazon SQS, or in a server that speaks its API. */
public final class SqsSource implements QueueSource {
  private static final int MOST_AT_ONCE = 16;
  private static final Duration LISTED_EVERY = ofMinutes(1);

  private interface Request {
    void make(String queue) throws SqsFailure;
  }

  private final SqsEndpoint endpoint;
  private final QueueNames names;
  private final Unacknowledged unacknowledged;
  private final Duration lag;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(MOST_AT_ONCE, DaemonThreads.named("sqs"));
  private final Map<String, PolledQueue> watched = new HashMap<>();
  private final Set<String> everDiscovered = new HashSet<>();
  private volatile List<Workload> workloads = List.of();
  private volatile @Nullable SqsLink link;
  private DiscoveryResult discovered = DiscoveryResult.NOTHING;
  private Set<String> lastListed = Set.of();
  private List<String> listedFor = List.of();
  private Instant listedAt = Instant.MIN;

  /** Its counts may be as old as the {@code lag}. */
  public SqsSource(
      SqsEndpoint endpoint, QueueNames names, Unacknowledged unacknowledged, Duration lag) {
    this.endpoint = endpoint;
    this.names = names;
    this.unacknowledged = unacknowledged;
    this.lag = lag;
  }

  @Override
  public void knowWorkloads(List<Workload> current) {
    workloads = current;
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, Duration> pauses = new HashMap<>();
    for (Workload workload : workloads) {
      workload
          .queues()
          .forEach(queue -> pauses.put(queue, PolledQueue.idlePause(workload.settings(), lag)));
    }
    watched.keySet().retainAll(Set.copyOf(queues));
    List<String> due =
        queues.stream()
            .distinct()
            .filter(queue -> watched(queue).isDue(pauses.getOrDefault(queue, Duration.ZERO), now))
            .toList();
    Map<String, PolledQueue> polled = Map.copyOf(watched);
    SqsLink sqs = link();
    each(due, queue -> requireNonNull(polled.get(queue)).poll(sqs, now))
        .forEach((queue, failure) -> noteFailure(queue, failure, now));
    everDiscovered.removeIf(
        queue -> !polled.containsKey(queue) && !discovered.queues().contains(queue));
    Map<String, ReadResult> results = new HashMap<>();
    polled.forEach((queue, each) -> results.put(queue, each.result()));
    return results;
  }

  /**
   * A queue that was discovered and has since been deleted is empty, and so is forgotten in time.
   * SQS also says "no such queue" for want of a permission, so the list must have lost it too.
   */
  private void noteFailure(String queue, SqsFailure failure, Instant now) {
    if (failure.scope == SqsFailure.Scope.MISSING
        && everDiscovered.contains(queue)
        && !lastListed.contains(queue)) {
      watched(queue).saw(new CountedQueue.Counts(0, OptionalLong.of(0), 0, Optional.empty()), now);
    } else {
      watched(queue).failed(failure, now);
    }
  }

  private PolledQueue watched(String queue) {
    return watched.computeIfAbsent(
        queue,
        name ->
            new PolledQueue(
                PolledQueue.isUrl(name) ? name : names.inSqs(name),
                unacknowledged,
                Optional.of(lag).filter(any -> !lag.isZero())));
  }

  /** Gives empty queues too, since only a workload's queue is polled at the pace of its SLA. */
  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    if (!patterns.equals(listedFor) || now.isAfter(listedAt.plus(LISTED_EVERY))) {
      listedFor = patterns;
      listedAt = now;
      try {
        discovered = list(patterns);
        everDiscovered.addAll(discovered.queues());
      } catch (SqsFailure e) {
        discovered = DiscoveryResult.failed(e.reason());
      }
    }
    return discovered;
  }

  private DiscoveryResult list(List<String> patterns) throws SqsFailure {
    SqsLink sqs = link();
    Map<String, String> urls = new HashMap<>();
    for (String start : patterns.stream().map(names::startOf).distinct().toList()) {
      for (String url : sqs.list(start)) {
        names
            .inApp(SqsLink.nameIn(url))
            .filter(queue -> Glob.anyMatches(patterns, queue))
            .ifPresent(queue -> urls.put(queue, url));
      }
    }
    lastListed = Set.copyOf(urls.keySet());
    Set<String> found = ConcurrentHashMap.newKeySet();
    Map<String, SqsFailure> failures =
        each(
            List.copyOf(urls.keySet()),
            queue -> {
              if (!sqs.holdsDeadLetters(requireNonNull(urls.get(queue)))) {
                found.add(queue);
              }
            });
    return new DiscoveryResult(
        found, failures.values().stream().findFirst().map(SqsFailure::reason));
  }

  /**
   * Makes the requests side by side, and returns the failures. One that all would meet is met once.
   */
  private Map<String, SqsFailure> each(List<String> queues, Request request) {
    Map<String, SqsFailure> failures = new ConcurrentHashMap<>();
    AtomicReference<SqsFailure> ofAll = new AtomicReference<>();
    Consumer<String> attempt =
        queue -> {
          try {
            if (ofAll.get() != null) {
              throw ofAll.get();
            }
            request.make(queue);
          } catch (SqsFailure e) {
            failures.put(queue, e);
            if (e.scope == SqsFailure.Scope.ALL) {
              ofAll.set(e);
            }
          }
        };
    CompletableFuture.allOf(
            queues.stream()
                .map(queue -> CompletableFuture.runAsync(() -> attempt.accept(queue), threads))
                .toArray(CompletableFuture<?>[]::new))
        .join();
    return failures;
  }

  /** Loading the SDK takes a second, which the thread that opens a source doesn't have. */
  private SqsLink link() {
    SqsLink open = Objects.requireNonNullElseGet(link, () -> new SqsLink(endpoint));
    link = open;
    return open;
  }

  @Override
  public void close() {
    threads.shutdown();
    SqsLink open = link;
    if (open != null) {
      open.close();
    }
  }
}
