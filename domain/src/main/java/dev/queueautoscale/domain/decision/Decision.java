package dev.queueautoscale.domain.decision;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How many workers a workload should have, and why. Logs, status and replay all render this value.
 *
 * @param terms never empty; the first of the largest wins
 * @param limits in the order in which they applied
 * @param arrivals absent when the queue could not be read, or is paused
 */
public record Decision(List<Term> terms, List<Limit> limits, Optional<ArrivalEstimate> arrivals) {
  public Decision {
    terms = List.copyOf(terms);
    limits = List.copyOf(limits);
  }

  public static Decision of(Term term) {
    return new Decision(List.of(term), List.of(), Optional.empty());
  }

  public Term winner() {
    return Collections.max(terms, Comparator.comparingInt(Term::workers));
  }

  public int target() {
    return limits.isEmpty() ? winner().workers() : limits.get(limits.size() - 1).workers();
  }

  /** Applies a limit, and records it if it changes the target. */
  public Decision limitedBy(Limit limit) {
    return limit.workers() == target() ? this : overruledBy(limit);
  }

  /** Applies a limit that is worth recording even if it changes nothing. */
  public Decision overruledBy(Limit limit) {
    return new Decision(terms, Stream.concat(limits.stream(), Stream.of(limit)).toList(), arrivals);
  }

  /** Adds a term that only ever adds workers, and that no damping holds back. */
  public Decision atLeast(Term term) {
    if (term.workers() <= target()) {
      return this;
    }
    Decision raised =
        new Decision(Stream.concat(terms.stream(), Stream.of(term)).toList(), List.of(), arrivals);
    return raised.winner().equals(term) ? raised : new Decision(List.of(term), List.of(), arrivals);
  }

  /** Applies a ceiling. Where it is the lower one, the maximum is not what holds the pool. */
  public Decision cappedBy(Limit limit) {
    if (limit.workers() > target() || limit.workers() >= Math.max(target(), winner().workers())) {
      return this;
    }
    List<Limit> others = limits.stream().filter(each -> !(each instanceof Limit.Maximum)).toList();
    return new Decision(terms, others, arrivals).overruledBy(limit);
  }

  public Decision within(WorkerSettings bounds) {
    if (target() <= bounds.min() && winner().workers() < bounds.min() && finding().isEmpty()) {
      // Whatever else would keep these workers, the minimum is why they are there.
      return new Decision(terms, List.of(new Limit.Minimum(bounds.min())), arrivals);
    }
    if (target() < bounds.min()) {
      return limitedBy(new Limit.Minimum(bounds.min()));
    }
    return target() > bounds.max() ? limitedBy(new Limit.Maximum(bounds.max())) : this;
  }

  /** This decision as it reads where the bounds were a schedule's. */
  public Decision bySchedule() {
    return new Decision(
        terms,
        limits.stream()
            .map(
                limit ->
                    limit instanceof Limit.Minimum || limit instanceof Limit.Maximum
                        ? new Limit.Scheduled(limit.workers())
                        : limit)
            .toList(),
        arrivals);
  }

  /** Why more workers would not help, where that has been found. */
  public Optional<String> finding() {
    return limits.stream().flatMap(limit -> limit.finding().stream()).findFirst();
  }

  public String reason() {
    return Stream.concat(Stream.of(winner().describe()), limits.stream().map(Limit::describe))
        .collect(joining("; "));
  }

  public String arrivalRateSource() {
    return arrivals.map(ArrivalEstimate::source).orElse("unknown");
  }
}
