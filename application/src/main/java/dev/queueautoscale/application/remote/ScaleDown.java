package dev.queueautoscale.application.remote;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds how far a fleet can shrink without its platform cutting a job short. */
record ScaleDown(RemoteFleet fleet, FleetState state, JobWatch jobs, Wish wish, Instant now) {
  static final String MAY_HAVE_A_JOB = "a worker that would go may have a job";

  /** Where running jobs can't be seen, a long one among short ones would never show. */
  private static final Duration LEAST_WHILE_UNSEEN = ofMinutes(5);

  private static final int TIMES_THE_MEAN = 10;
  private static final int TIMES_THE_LONGEST = 3;

  Step from(int size) {
    if (!jobs.current()) {
      return Step.hold(size, "the queue can't be read");
    }
    if (state.rollout().isPresent()) {
      return Step.hold(size, "a rollout is under way");
    }
    if (jobs.nothingInFlight(now)) {
      return Step.resize(size, wish.target(), "");
    }
    boolean outlasts = graceOutlastsJobs();
    // With another number of members than places, there is no telling which would go.
    if (state.members().size() != size) {
      return Step.resize(size, outlasts ? wish.target() : size, MAY_HAVE_A_JOB);
    }
    return choose(size, outlasts);
  }

  private Step choose(int size, boolean outlasts) {
    Set<String> busy = jobs.hosts(true);
    Predicate<Member> mayGo =
        member ->
            jobless(member) || (outlasts && !(wish.sparing() && busy.contains(member.name())));
    Map<Integer, List<Member>> turns = new TreeMap<>();
    state
        .members()
        .forEach(
            member -> turns.computeIfAbsent(member.turn(), any -> new ArrayList<>()).add(member));

    int left = size;
    for (List<Member> turn : turns.values()) {
      int surplus = left - wish.target();
      if (surplus > 0 && !turn.stream().allMatch(mayGo)) {
        List<Member> chosen =
            turn.stream()
                .filter(member -> state.markable() && mayGo.test(member))
                .sorted(
                    Comparator.comparing((Member member) -> !jobless(member))
                        .thenComparing(member -> !member.marked()))
                .limit(surplus)
                .toList();
        Optional<Change> marks = chosen.isEmpty() ? Optional.empty() : marks(chosen, turn);
        return marks.isPresent()
            ? new Step(size, "the workers that are to go are being marked", marks)
            : Step.resize(size, left - chosen.size(), MAY_HAVE_A_JOB);
      }
      left -= Math.min(surplus, turn.size());
    }
    return Step.resize(size, left, MAY_HAVE_A_JOB);
  }

  /** Absent if the chosen, and only they, are marked. */
  private static Optional<Change> marks(List<Member> chosen, List<Member> turn) {
    Set<String> marked = new TreeSet<>();
    Set<String> unmarked = new TreeSet<>();
    for (Member member : turn) {
      if (chosen.contains(member) != member.marked()) {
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

  private boolean graceOutlastsJobs() {
    Duration allowance = fleet.allowance(state);
    if (allowance.compareTo(neededGrace()) < 0) {
      return false;
    }
    // A job that has run far longer than the others is of unknown length.
    Duration usual =
        wish.jobTime().orElse(Duration.ZERO).multipliedBy(TIMES_THE_MEAN).plusSeconds(2);
    return wish.bounds().timeouts().job().isPresent()
        || allowance.compareTo(RemoteFleet.LONG_JOB) >= 0
        || jobs.oldestRunning().compareTo(usual) <= 0;
  }

  private Duration neededGrace() {
    Optional<Duration> stated = wish.bounds().timeouts().job();
    if (stated.isPresent()) {
      return Collections.max(List.of(stated.get(), jobs.longest()));
    }
    return Collections.max(
        List.of(
            wish.jobTime()
                .map(mean -> mean.multipliedBy(TIMES_THE_MEAN))
                .orElse(RemoteFleet.LONG_JOB),
            jobs.longest().multipliedBy(TIMES_THE_LONGEST),
            jobs.showsJobs() ? ofSeconds(1) : LEAST_WHILE_UNSEEN));
  }

  /** Why a fleet that could be smaller is not, and what to set. */
  String advice() {
    Duration allowance = fleet.allowance(state);
    return "%s is kept larger than it need be, since %s, which a stop %s; %s."
        .formatted(
            fleet.title(),
            MAY_HAVE_A_JOB,
            allowance.isZero()
                ? "may cut short at once"
                : "cuts short after " + Seconds.text(allowance),
            fleet.remedy(state));
  }
}
