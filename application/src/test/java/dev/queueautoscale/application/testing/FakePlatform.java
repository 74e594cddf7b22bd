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
  public int draining;
  public int reads;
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
      members.remove(members.stream().filter(marks::contains).findFirst().orElse(members.get(0)));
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
            .map(name -> new Member(name, Stage.READY, 0, marks.contains(name)))
            .toList();
    return Map.of(
        "one",
        new FleetState(
            size(),
            size(),
            OptionalInt.of(size()),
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
    setSize(to);
    return true;
  }

  @Override
  public void mark(Set<String> marked, Set<String> unmarked) {
    marks.addAll(marked);
    marks.removeAll(unmarked);
  }

  @Override
  public Duration pace() {
    return ofSeconds(1);
  }
}
