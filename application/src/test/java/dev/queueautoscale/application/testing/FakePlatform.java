package dev.queueautoscale.application.testing;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.FleetState.Stage;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.platform.RemoteFleet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** A platform with one fleet, which removes marked members first and else the oldest. */
public final class FakePlatform implements Platform {
  public final List<String> members = new ArrayList<>();
  public final List<Integer> writes = new ArrayList<>();

  /** Those that have no process yet, and go before all others. */
  public final Set<String> pending = new HashSet<>();

  /** No more workers than this are created. */
  public int quota = Integer.MAX_VALUE;

  public Runnable beforeResize = () -> {};
  public int draining;
  public int reads;
  public boolean oneCallAtATime;
  public boolean markable = true;
  public boolean named = true;
  public Duration grace = ofSeconds(30);
  public Optional<FleetState.Rollout> rollout = Optional.empty();
  public Optional<Trouble> obstacle = Optional.empty();
  public Optional<PlatformException> readFailure = Optional.empty();
  public Optional<PlatformException> writeFailure = Optional.empty();

  private final Set<String> marks = new HashSet<>();
  private int started;

  public RemoteFleet fleet() {
    return new RemoteFleet(
        "the fleet", Optional.of(this), "one", false, Optional.empty(), Optional.empty());
  }

  public int size() {
    return members.size();
  }

  /** As anyone may. */
  public void setSize(int size) {
    while (members.size() < size) {
      members.add("pod-" + started++);
    }
    while (members.size() > size) {
      members.remove(
          Collections.min(
              members,
              Comparator.comparing((String name) -> !pending.contains(name))
                  .thenComparing(name -> !marks.contains(name))));
    }
  }

  @Override
  public Map<String, FleetState> read(Set<String> fleets) throws PlatformException {
    reads++;
    if (readFailure.isPresent()) {
      throw readFailure.get();
    }
    List<Member> shown =
        members.stream()
            .filter(any -> named)
            .map(
                name ->
                    pending.contains(name)
                        ? new Member(name, Stage.PENDING, 0, marks.contains(name))
                        : new Member(name, Stage.READY, 1, marks.contains(name)))
            .toList();
    return Map.of(
        "one",
        new FleetState(
            size(),
            Math.min(size(), quota),
            OptionalInt.of(Math.min(size(), quota)),
            draining,
            shown,
            markable,
            Optional.of(grace),
            rollout,
            obstacle));
  }

  @Override
  public boolean resize(String fleet, int from, int to) throws PlatformException {
    writes.add(to);
    if (writeFailure.isPresent()) {
      throw writeFailure.get();
    }
    beforeResize.run();
    setSize(to);
    return true;
  }

  @Override
  public void mark(Set<String> marked, Set<String> unmarked) {
    marks.addAll(marked);
    marks.removeAll(unmarked);
  }

  @Override
  public boolean oneCallAtATime() {
    return oneCallAtATime;
  }

  @Override
  public Duration pace() {
    return ofSeconds(1);
  }
}
