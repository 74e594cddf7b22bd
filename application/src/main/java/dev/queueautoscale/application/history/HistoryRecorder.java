package dev.queueautoscale.application.history;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.history.HistoryStore.Bookmark;
import dev.queueautoscale.application.history.HistoryStore.Page;
import dev.queueautoscale.application.history.HistoryStore.Sample;
import dev.queueautoscale.application.summary.ClusterSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Records the published summaries, on any manager and away from its loop. What can't be written is
 * dropped, and shows as unobserved time.
 */
public final class HistoryRecorder implements AutoCloseable {
  /** How often {@link #tick} must be called. */
  public static final Duration TICK = Duration.ofSeconds(1);

  private static final int TICKS_A_WRITE = 5;

  private final Supplier<Optional<ClusterSummary>> summaries;
  private final HistoryStore store;
  private final Moments moments;
  private final Consumer<String> problems;
  private final List<Sample> samples = new ArrayList<>();
  private final List<Happening> happenings = new ArrayList<>();
  private final Map<Subject, HistoryStore.Profile> profiles = new HashMap<>();
  private Slicer slicer = new Slicer(Map.of());
  private Episodes episodes = new Episodes(List.of());
  private Optional<Instant> sampledAt = Optional.empty();

  private long ticks;
  private volatile long sampleTick;
  private volatile boolean cutOff;
  private boolean failing;
  private boolean resumed;
  private boolean closed;

  /** The {@code problems} are told when the store begins to fail. */
  public HistoryRecorder(
      String managerId,
      Supplier<Optional<ClusterSummary>> summaries,
      HistoryStore store,
      Consumer<String> problems) {
    this.summaries = summaries;
    this.store = store;
    this.moments = new Moments(managerId);
    this.problems = problems;
  }

  /** Sees all that this recorder has sampled. */
  public History history() {
    return new History(store, this::write);
  }

  /** Called by one thread. */
  public void tick() {
    if (++ticks >= sampleTick) {
      sample().ifPresent(workloads -> sampleTick = ticks + Sampling.periodSeconds(workloads));
    }
    if (ticks % TICKS_A_WRITE == 0) {
      write();
    }
  }

  /** Returns the number of workloads. The summary is read outside the lock, since that may hang. */
  private Optional<Integer> sample() {
    try {
      Optional<ClusterSummary> summary = summaries.get();
      cutOff = false;
      summary.ifPresent(this::add);
      return summary.map(seen -> seen.workloads().size());
    } catch (StoreException e) {
      cutOff = true;
      return Optional.empty();
    }
  }

  private synchronized void add(ClusterSummary summary) {
    if (closed) {
      return;
    }
    if (!resumed) {
      resumed = true;
      attempt(() -> store.bookmark().ifPresent(this::resume));
    }
    Instant at = summary.generatedAt();
    if (sampledAt.filter(at::equals).isPresent()) {
      return;
    }
    Optional<Instant> earlier = sampledAt.filter(at::isAfter);
    Optional<Instant> previous =
        earlier.filter(last -> !at.isAfter(last.plus(Sampling.LONGEST_BREAK)));
    if (previous.isEmpty()) {
      happenings.addAll(episodes.endAll());
    }
    Map<Subject, Slice> slices = slicer.next(summary, previous);
    samples.add(new Sample(at, slices));
    profiles.putAll(slicer.profiles());
    happenings.addAll(episodes.next(summary, slices));
    happenings.addAll(moments.next(summary, earlier));
    sampledAt = Optional.of(at);
  }

  private void resume(Bookmark bookmark) {
    sampledAt = Optional.of(bookmark.at());
    slicer = new Slicer(bookmark.profiles());
    episodes = new Episodes(bookmark.ongoing());
  }

  private synchronized void write() {
    if (!samples.isEmpty()) {
      Page page = new Page(List.copyOf(samples), Map.copyOf(profiles), List.copyOf(happenings));
      samples.clear();
      profiles.clear();
      happenings.clear();
      attempt(() -> store.write(page));
    }
  }

  private void attempt(Runnable step) {
    try {
      step.run();
      failing = false;
    } catch (HistoryException e) {
      if (!failing) {
        problems.accept(String.valueOf(e.getMessage()));
      }
      failing = true;
    }
  }

  /** Takes in the last summary, so that a restart loses no count. */
  @Override
  public void close() {
    if (!cutOff) {
      sample();
    }
    synchronized (this) {
      write();
      closed = true;
      store.close();
    }
  }
}
