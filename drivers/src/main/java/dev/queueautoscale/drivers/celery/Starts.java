package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.redis.source.ListFollower;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Counts the tasks that were seen waiting and have started. One that leaves a list may only have
 * been prefetched, so it starts when its worker acknowledges it, or is known to be running it.
 */
final class Starts {
  private final Set<String> counted = new HashSet<>();
  private OptionalLong leftLists = OptionalLong.empty();
  private Set<String> held = Set.of();
  private Set<String> waiting = Set.of();
  private long total;

  /**
   * Returns the total, unless something may have been missed since the last read.
   *
   * @param nowHeld the tags of all tasks that workers hold, if {@code whole}
   * @param due those of them that are due
   * @param running whether those are running, rather than prefetched
   */
  OptionalLong saw(
      List<ListFollower> lists,
      Set<String> nowHeld,
      Set<String> due,
      boolean running,
      boolean whole) {
    OptionalLong before = leftLists;
    leftLists =
        whole && lists.stream().allMatch(list -> list.departed().isPresent())
            ? OptionalLong.of(lists.stream().mapToLong(list -> list.departed().orElseThrow()).sum())
            : OptionalLong.empty();
    long fetched = nowHeld.stream().filter(tag -> !held.contains(tag)).count();
    long started = waiting.stream().filter(tag -> running || !nowHeld.contains(tag)).count();
    Set<String> stillWaiting = new HashSet<>(running ? Set.of() : due);
    // A task that was taken to be running has been counted.
    stillWaiting.removeAll(counted);
    if (before.isPresent() && leftLists.isPresent()) {
      long left = leftLists.getAsLong() - before.getAsLong();
      long arrived = lists.stream().mapToLong(ListFollower::arrived).sum();
      // A worker that stops puts what it has prefetched back.
      long returned =
          Math.min(Math.min(started, arrived), Math.max(0, held.size() - nowHeld.size()));
      total += started - returned + (running ? left : Math.max(0, left - fetched));
    }
    counted.retainAll(nowHeld);
    if (running) {
      counted.addAll(due);
    }
    held = nowHeld;
    waiting = stillWaiting;
    return leftLists.isPresent() ? OptionalLong.of(total) : OptionalLong.empty();
  }
}
