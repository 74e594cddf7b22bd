package dev.queueautoscale.application.history;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.history.Happening.Kind;
import dev.queueautoscale.application.history.HistoryStore.Found;
import dev.queueautoscale.application.history.HistoryStore.Search;
import dev.queueautoscale.application.history.HistoryStore.Totals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers questions about the past, from any thread. It may throw {@link HistoryException}. */
public final class History {
  /** In place of a workload's name, for all of them together. */
  public static final String CLUSTER = Subject.CLUSTER.workload();

  /** A running manager has yet to write the last seconds, which are not unobserved for that. */
  private static final Duration WRITING_LAG = ofSeconds(20);

  /** A report lists so many breaches in all, and the rest only by number. */
  private static final int MOST_BREACHES = 20_000;

  /** The newest first. */
  public record Events(List<Happening> events, boolean truncated) {}

  private final HistoryStore store;
  private final Runnable catchUp;

  /** Before each read, {@code catchUp} writes what this process's recorder still holds. */
  public History(HistoryStore store, Runnable catchUp) {
    this.store = store;
    this.catchUp = catchUp;
  }

  /** Absent for a name that has no record. */
  public Optional<WorkloadRecord> totals(String workload, Window window) {
    return recorded(window)
        .map(part -> store.totals(part, Optional.of(workload)))
        .filter(totals -> totals.profiles().containsKey(Subject.of(workload)))
        .map(totals -> record(workload, totals, members(totals)));
  }

  /** Absent while nothing has been recorded at all. */
  public Optional<Report> report(Window window) {
    return recorded(window).map(part -> report(store.totals(part, Optional.empty())));
  }

  private Report report(Totals totals) {
    Map<String, List<Subject>> members = members(totals);
    List<String> names =
        totals.slices().keySet().stream()
            .filter(subject -> !subject.member() && !subject.equals(Subject.CLUSTER))
            .map(Subject::workload)
            .toList();
    int limit = Math.max(1, MOST_BREACHES / Math.max(1, names.size()));
    List<Report.Entry> entries = new ArrayList<>();
    for (String name : names) {
      Found found =
          search(new Search(totals.window(), Optional.of(name), Set.of(Kind.BREACH), limit));
      List<Happening> breaches = new ArrayList<>(found.newest());
      Collections.reverse(breaches);
      entries.add(new Report.Entry(record(name, totals, members), breaches, found.matching()));
    }
    entries.sort(
        Comparator.comparing(
            Report.Entry::record,
            Comparator.comparing(WorkloadRecord::verdict).thenComparing(WorkloadRecord::name)));
    return new Report(totals.window(), entries);
  }

  private static Map<String, List<Subject>> members(Totals totals) {
    return totals.slices().keySet().stream()
        .filter(Subject::member)
        .sorted(Comparator.comparing(Subject::queue))
        .collect(Collectors.groupingBy(Subject::workload));
  }

  private static WorkloadRecord record(
      String name, Totals totals, Map<String, List<Subject>> members) {
    return WorkloadRecord.of(
        Subject.of(name),
        totals,
        members.getOrDefault(name, List.of()).stream()
            .map(member -> WorkloadRecord.of(member, totals, List.of()))
            .toList());
  }

  /** In at most so many steps, as fine as are still kept. Absent for a subject with no record. */
  public Optional<Curves> curves(Subject subject, Window window, int points) {
    return recorded(window)
        .flatMap(
            part -> store.steps(subject, part, points).map(steps -> Curves.of(steps, part.to())));
  }

  /** Changes of target are so many that they have the {@code limit} to themselves. */
  public Events events(Optional<String> workload, Window window, Set<Kind> kinds, int limit) {
    catchUp.run();
    Set<Kind> others = EnumSet.complementOf(EnumSet.of(Kind.SCALED));
    others.retainAll(kinds);
    List<Found> found =
        Stream.of(others, kinds.contains(Kind.SCALED) ? Set.of(Kind.SCALED) : Set.<Kind>of())
            .map(some -> search(new Search(window, workload, some, limit)))
            .toList();
    return new Events(
        found.stream()
            .flatMap(each -> each.newest().stream())
            .sorted(Comparator.comparing(Happening::start).reversed())
            .toList(),
        found.stream().anyMatch(each -> each.matching() > limit));
  }

  private Found search(Search search) {
    return search.kinds().isEmpty() ? new Found(List.of(), 0) : store.search(search);
  }

  /** The time before the record began is no part of any window. */
  private Optional<Window> recorded(Window window) {
    catchUp.run();
    return store
        .extent()
        .map(
            extent -> {
              boolean lagging =
                  window.to().isAfter(extent.to())
                      && window.to().isBefore(extent.to().plus(WRITING_LAG));
              Instant to = lagging ? extent.to() : window.to();
              Instant from = Collections.max(List.of(window.from(), extent.from()));
              return new Window(Collections.min(List.of(from, to)), to);
            });
  }
}
