package dev.queueautoscale.domain.share;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** One dealing out of a room, to claims that are in the order of their turns. */
final class Deal {
  /** The lower ranks take turns in this share of the room, and it is never kept free for surges. */
  private static final double LOWER_RANKS_PART = 1.0 / 3;

  /** A claim and the workers that it has so far. */
  private static final class Hand {
    private final Claim claim;
    private final int turn;
    private int workers;

    private Hand(Claim claim, int turn) {
      this.claim = claim;
      this.turn = turn;
    }

    private String name() {
      return claim.workload();
    }
  }

  /**
   * First workers go by turn. Further ones go by name, since a rotation would only restart them.
   */
  private static final Comparator<Hand> FEWEST_FIRST =
      Comparator.<Hand>comparingInt(hand -> hand.workers)
          .thenComparing(hand -> hand.claim.rank())
          .thenComparingInt(hand -> hand.workers == 0 ? hand.turn : 0)
          .thenComparing(Hand::name);

  private final Room room;

  /** What the ranks dealt so far may fill with their workers and the places kept for them. */
  private final Room keepable;

  private final List<Hand> hands = new ArrayList<>();
  private final NavigableMap<Rank, List<Hand>> ranks = new TreeMap<>();
  private final Map<String, Integer> keptFree = new HashMap<>();

  Deal(List<Claim> line, Room room) {
    this.room = room;
    this.keepable = room.part(1 - LOWER_RANKS_PART);
    for (Claim claim : line) {
      Hand hand = new Hand(claim, hands.size());
      hands.add(hand);
      ranks.computeIfAbsent(claim.rank(), rank -> new ArrayList<>()).add(hand);
    }
  }

  /** Gives one worker to the first in line that has a place anywhere. */
  Deal firstInLine() {
    for (Hand hand : hands) {
      if (hand.claim.wantsTurn() && giveOne(hand)) {
        break;
      }
    }
    return this;
  }

  Deal byNeed() {
    evenly(hands, claim -> claim.hasJobs() ? claim.minimum() : 0);
    evenly(hands, Claim::minimum);
    dealTurns();
    Map<Rank, Duration> slowestBelow = slowestBelow();
    ranks.forEach(
        (rank, equals) -> {
          evenly(equals, Claim::demand);
          keepForSurges(equals, slowestBelow.getOrDefault(rank, Duration.ZERO));
        });
    return this;
  }

  void keepFree(String workload, int places) {
    int taken = room.take(workload, places);
    if (taken > 0) {
      keptFree.put(workload, taken);
    }
  }

  boolean leavesAnyWaiting() {
    return hands.stream().anyMatch(hand -> hand.claim.wantsTurn() && hand.workers == 0);
  }

  Shares shares() {
    return new Shares(
        hands.stream().collect(Collectors.toMap(Hand::name, hand -> hand.workers)), keptFree);
  }

  /**
   * A worker each for the lower ranks, but a hundred bulk queues must not crowd out the top one.
   */
  private void dealTurns() {
    Optional<Rank> top =
        hands.stream()
            .filter(hand -> hand.workers < hand.claim.demand())
            .map(hand -> hand.claim.rank())
            .min(Comparator.naturalOrder());
    Room forTurns = room.part(LOWER_RANKS_PART);
    for (Hand hand : hands) {
      if (hand.workers == 0
          && hand.claim.wantsTurn()
          && !hand.claim.rank().equals(top.orElseThrow())
          && forTurns.take(hand.name(), 1) > 0) {
        giveOne(hand);
      }
    }
  }

  private void keepForSurges(List<Hand> equals, Duration slowestBelow) {
    equals.forEach(hand -> keepable.take(hand.name(), hand.workers));
    for (Hand hand : equals.stream().sorted(Comparator.comparing(Hand::name)).toList()) {
      int missing = hand.claim.surge() - hand.workers;
      if (missing > 0 && slowestBelow.compareTo(hand.claim.patience()) > 0) {
        keepFree(hand.name(), keepable.take(hand.name(), missing));
      }
    }
  }

  /** For each rank, the longest handover of any lower one that wants more than it has. */
  private Map<Rank, Duration> slowestBelow() {
    Map<Rank, Duration> below = new HashMap<>();
    Duration slowest = Duration.ZERO;
    for (Map.Entry<Rank, List<Hand>> rank : ranks.descendingMap().entrySet()) {
      below.put(rank.getKey(), slowest);
      for (Hand hand : rank.getValue()) {
        if (hand.claim.demand() > hand.workers && hand.claim.handover().compareTo(slowest) > 0) {
          slowest = hand.claim.handover();
        }
      }
    }
    return below;
  }

  /** Always to the hand that has the fewest, until each has enough or no place suits it. */
  private void evenly(List<Hand> among, ToIntFunction<Claim> enough) {
    Queue<Hand> wanting = new PriorityQueue<>(FEWEST_FIRST);
    among.stream()
        .filter(hand -> hand.workers < enough.applyAsInt(hand.claim))
        .forEach(wanting::add);
    while (!wanting.isEmpty()) {
      Hand hand = wanting.remove();
      if (giveOne(hand) && hand.workers < enough.applyAsInt(hand.claim)) {
        wanting.add(hand);
      }
    }
  }

  private boolean giveOne(Hand hand) {
    int taken = room.take(hand.name(), 1);
    hand.workers += taken;
    return taken > 0;
  }
}
