package dev.queueautoscale.domain.share;

import dev.queueautoscale.domain.observation.WorkerCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Keeps the workloads with jobs in line. One goes to the back once it has had a worker for a turn,
 * so each comes to the front in the end.
 */
public final class Turns {
  /** Long enough for a worker to boot and do some work before it has to make way. */
  public static final Duration TURN = Duration.ofSeconds(60);

  /** A place may have to drain first, but one that is never used must not hold up the line. */
  private static final Duration LONGEST_TURN = TURN.multipliedBy(10);

  private record Ticket(Instant drawnAt, Instant placelessAt, Instant idleAt) {}

  private Map<String, Ticket> tickets = Map.of();
  private String first = "";
  private Instant firstSince = Instant.EPOCH;

  /** The {@code workers} are those that a workload has, or has been granted. */
  public Line line(List<Claim> claims, Function<String, WorkerCounts> workers, Instant now) {
    Map<String, Ticket> next = new HashMap<>();
    for (Claim claim : claims) {
      if (claim.hasJobs()) {
        next.put(claim.workload(), ticket(claim.workload(), workers.apply(claim.workload()), now));
      }
    }
    tickets = next;
    List<Claim> order =
        claims.stream()
            .sorted(Comparator.comparing(this::drawnAt).thenComparing(Claim::workload))
            .toList();
    Optional<Claim> head = order.stream().filter(Claim::wantsTurn).findFirst();
    if (!head.map(Claim::workload).orElse("").equals(first)) {
      first = head.map(Claim::workload).orElse("");
      firstSince = now;
    }
    Duration wait = head.map(Claim::patience).filter(it -> it.compareTo(TURN) < 0).orElse(TURN);
    return new Line(order, !now.isBefore(firstSince.plus(wait)));
  }

  private Ticket ticket(String workload, WorkerCounts workers, Instant now) {
    Ticket old = tickets.get(workload);
    if (old == null
        || !now.isBefore(old.idleAt().plus(TURN))
        || !now.isBefore(old.placelessAt().plus(LONGEST_TURN))) {
      return new Ticket(now, now, now);
    }
    return new Ticket(
        old.drawnAt(),
        workers.intended() > 0 ? old.placelessAt() : now,
        workers.running() > 0 ? old.idleAt() : now);
  }

  private Instant drawnAt(Claim claim) {
    Ticket ticket = tickets.get(claim.workload());
    return ticket == null ? Instant.MAX : ticket.drawnAt();
  }
}
