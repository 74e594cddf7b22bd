package dev.queueautoscale.application.remote;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.RemoteFleet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds how far a fleet can shrink without its platform cutting a job short.
 *
 * @param waited for how long it has been larger than it need be
 */
record ScaleDown(
    RemoteFleet fleet, FleetState state, JobWatch jobs, Wish wish, Duration waited, Instant now) {
  static final String MAY_HAVE_A_JOB = "a worker that would go may have a job";

  /** Under a steady load, a worker with many threads is never without a job. */
  private static final Duration BUSY_SPARED_FOR = ofSeconds(30);

  Step from(int size) {
    if (!jobs.current()) {
      return Step.hold(size, "its queue has yet to be read again");
    }
    if (state.rollout().isPresent()) {
      return Step.hold(size, "a rollout is under way");
    }
    if (jobs.nothingInFlight(now)) {
      return Step.resize(size, wish.target(), "");
    }
    Graces graces = new Graces(fleet.allowance(state), jobs, wish, waited, now);
    if (state.members().isEmpty()) {
      return Step.resize(size, graces.outlastEveryJob() ? wish.target() : size, MAY_HAVE_A_JOB);
    }
    // With another number of members than places, there is no telling which would go.
    return state.members().size() == size
        ? choose(size, graces)
        : Step.hold(size, "its platform has yet to follow the last change");
  }

  private Step choose(int size, Graces graces) {
    Set<String> busy = jobs.hosts(true);
    // The last one stays, since it would hold a place and take no jobs while it drains.
    boolean sparing =
        wish.sparing() && (wish.target() == 0 || waited.compareTo(BUSY_SPARED_FOR) < 0);
    List<Member> staying =
        state.members().stream()
            .filter(member -> !jobless(member))
            .filter(
                member ->
                    (sparing && busy.contains(member.name()))
                        || !graces.outlastJobsOn(member.name()))
            .toList();
    List<Member> going = going(size - wish.target(), Set.copyOf(staying), busy);
    // Even a pending member is marked, as it may be running by the time that the platform chooses.
    Optional<Change> marks =
        state.markable() && !going.isEmpty() && !staying.isEmpty()
            ? marks(Set.copyOf(going))
            : Optional.empty();
    return marks.isPresent()
        ? new Step(size, "the workers that are to go are being marked", marks)
        : Step.resize(size, size - going.size(), MAY_HAVE_A_JOB);
  }

  /** In the platform's order, for as long as it would remove none of those that must stay. */
  private List<Member> going(int most, Set<Member> staying, Set<String> busy) {
    Map<Integer, List<Member>> turns = new TreeMap<>();
    for (Member member : state.members()) {
      turns.computeIfAbsent(member.turn(), any -> new ArrayList<>()).add(member);
    }
    List<Member> going = new ArrayList<>();
    for (List<Member> turn : turns.values()) {
      boolean whole = turn.stream().noneMatch(staying::contains);
      turn.stream()
          .filter(member -> whole || (state.markable() && !staying.contains(member)))
          .sorted(
              Comparator.comparing((Member member) -> !jobless(member))
                  .thenComparing(member -> !member.marked())
                  .thenComparing(member -> busy.contains(member.name())))
          .limit(most - going.size())
          .forEach(going::add);
      if (!whole) {
        break;
      }
    }
    return going;
  }

  /** Absent if those that are going, and only they, are marked. */
  private Optional<Change> marks(Set<Member> going) {
    Set<String> marked = new TreeSet<>();
    Set<String> unmarked = new TreeSet<>();
    for (Member member : state.members()) {
      if (!member.equals(Member.MISSING) && going.contains(member) != member.marked()) {
        (member.marked() ? unmarked : marked).add(member.name());
      }
    }
    return marked.isEmpty() && unmarked.isEmpty()
        ? Optional.empty()
        : Optional.of(new Change.Mark(marked, unmarked));
  }

  private boolean jobless(Member member) {
    return member.stage() == FleetState.Stage.PENDING || jobs.idle(member.name(), now);
  }

  /** Why a fleet that could be smaller is not, and what to set. */
  String advice() {
    return "%s is kept larger than it need be, since %s, and a stop %s; %s."
        .formatted(fleet.title(), MAY_HAVE_A_JOB, fleet.cut(state), fleet.remedy(state));
  }
}
