package dev.queueautoscale.domain.decision;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Why a workload got fewer workers than it asked for.
 *
 * @param capKeys the keys of the ceilings on several workloads that have been reached
 * @param hostsFull whether no host that may run it has a place left
 * @param hostKeys the keys by which those hosts are full; none for a host that can't be measured
 * @param rivals the other workloads that hold the room, the highest rank first
 */
public record Shortage(
    List<String> capKeys, boolean hostsFull, List<String> hostKeys, Rivals rivals) {
  /** A workload, its workers, and the places that are kept free for its surges. */
  public record Holder(String workload, int workers, int keptFree) {
    private String describe() {
      return workload + " has " + workers + (keptFree > 0 ? " and " + keptFree + " kept free" : "");
    }
  }

  /**
   * The first few by name, and how many more there are.
   *
   * @param yielding the first that would give up room, if it had a lower priority
   */
  public record Rivals(List<Holder> named, int others, Optional<String> yielding) {}

  String describe() {
    List<String> keys = new ArrayList<>(capKeys);
    keys.addAll(hostKeys);
    List<String> holders = new ArrayList<>(rivals.named().stream().map(Holder::describe).toList());
    if (rivals.others() > 0) {
      holders.add(
          "and "
              + rivals.others()
              + " more "
              + (rivals.others() == 1 ? "has" : "have")
              + " the rest");
    }
    return (keys.isEmpty() ? "" : " (" + String.join(", ", keys) + ")")
        + (holders.isEmpty() ? "" : ": " + String.join(", ", holders));
  }
}
