package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.Slice;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The tiers' tables, during one transaction. Times are Unix seconds. */
final class Slices {
  /** After a long stop much has expired, and deleting it all at once would fill the log. */
  private static final int ROWS_DELETED_AT_ONCE = 30_000;

  /** The steps of one tier from one moment up to another. */
  private record Run(Tier tier, long from, long to) {}

  private final Session session;
  private final long[] keptFrom = new long[Tier.ALL.size()];

  /** The finer tier has been added up until then. */
  private final long[] wholeUntil = new long[Tier.ALL.size()];

  Slices(Session session) throws SQLException {
    this.session = session;
    List<long[]> rows =
        session.list(
            "SELECT kept_from, whole_until FROM tiers ORDER BY step",
            row -> new long[] {row.getLong(1), row.getLong(2)});
    for (int i = 0; i < Math.min(rows.size(), keptFrom.length); i++) {
      keptFrom[i] = rows.get(i)[0];
      wholeUntil[i] = rows.get(i)[1];
    }
  }

  /** Adds to whatever is there. A clock that was set back also changes tiers that were whole. */
  void add(long second, Map<Long, Slice> slices) throws SQLException {
    for (int i = 0; i < Tier.ALL.size(); i++) {
      if (i == 0 || second < wholeUntil[i]) {
        Tier tier = Tier.ALL.get(i);
        long at = tier.floor(second);
        Map<Long, Slice> sums = new TreeMap<>();
        addAll(new Run(tier, at, at + 1), sums);
        slices.forEach((subject, slice) -> sums.merge(subject, slice, Slice::then));
        put(tier, at, sums);
      }
    }
  }

  /** Adds up each step that has ended. */
  void thin(long now) throws SQLException {
    for (int i = 1; i < Tier.ALL.size(); i++) {
      Tier tier = Tier.ALL.get(i);
      Tier finer = Tier.ALL.get(i - 1);
      long until = tier.floor(now);
      while (wholeUntil[i] < until) {
        long at =
            session
                .number("SELECT min(at) FROM " + finer.table() + " WHERE at >= ?", wholeUntil[i])
                .map(tier::floor)
                .orElse(until);
        if (at < until) {
          Map<Long, Slice> sums = new TreeMap<>();
          addAll(new Run(finer, at, at + tier.step()), sums);
          put(tier, at, sums);
        }
        wholeUntil[i] = Math.min(until, at + tier.step());
        session.run("UPDATE tiers SET whole_until = ? WHERE step = ?", wholeUntil[i], tier.step());
      }
    }
  }

  /** Returns whether all that has expired is gone. */
  boolean expire(long now, Function<Tier, Duration> kept) throws SQLException {
    if (keptFrom() > now) {
      startOver(now);
    }
    boolean done = true;
    long coarser = 0;
    for (int i = Tier.ALL.size() - 1; i >= 0; i--) {
      Tier tier = Tier.ALL.get(i);
      long from = tier.floor(now - kept.apply(tier).toSeconds());
      from = i + 1 < Tier.ALL.size() ? Math.min(from, wholeUntil[i + 1]) : from;
      from = Math.max(from, coarser);
      if (from > keptFrom[i]) {
        keptFrom[i] = from;
        session.run("UPDATE tiers SET kept_from = ? WHERE step = ?", from, tier.step());
      }
      coarser = keptFrom[i];
      Optional<Long> stop =
          session.number(
              "SELECT at FROM " + tier.table() + " WHERE at < ? ORDER BY at LIMIT 1 OFFSET ?",
              keptFrom[i],
              ROWS_DELETED_AT_ONCE);
      session.run("DELETE FROM " + tier.table() + " WHERE at <= ?", stop.orElse(keptFrom[i] - 1));
      done &= stop.isEmpty();
    }
    return done;
  }

  /** A clock that was far ahead, and has been put right, must not have every new row expire. */
  private void startOver(long now) throws SQLException {
    for (int i = 0; i < keptFrom.length; i++) {
      Tier tier = Tier.ALL.get(i);
      keptFrom[i] = tier.floor(now);
      session.run("UPDATE tiers SET kept_from = ? WHERE step = ?", keptFrom[i], tier.step());
    }
  }

  /** The earliest moment that is still kept by the hour. */
  long keptFrom() {
    return keptFrom[keptFrom.length - 2];
  }

  Tier finestAt(long second) {
    int i = 0;
    while (i < keptFrom.length - 2 && second < keptFrom[i]) {
      i++;
    }
    return Tier.ALL.get(i);
  }

  /** Every subject's sum between two moments, each on the edge of a step that is kept. */
  Map<Long, Slice> sums(long from, long to) throws SQLException {
    Map<Long, Slice> sums = new HashMap<>();
    for (Run run : cover(from, to)) {
      addAll(run, sums);
    }
    return sums;
  }

  /** The same for one subject, without reading the others' rows. */
  Optional<Slice> sum(long subject, long from, long to) throws SQLException {
    List<Slice> found = new ArrayList<>();
    for (Run run : cover(from, to)) {
      String select = "SELECT slice FROM " + run.tier.table() + " WHERE at = ? AND subject = ?";
      for (long at = run.from; at < run.to; at += run.tier.step()) {
        session.each(select, row -> found.add(Packing.slice(row.getBytes(1))), at, subject);
      }
    }
    return found.stream().reduce(Slice::then);
  }

  /** The fewest steps that make up a stretch, in order of time. */
  private List<Run> cover(long from, long to) {
    List<Run> runs = new ArrayList<>();
    cover(Tier.ALL.size() - 1, from, to, runs);
    return runs;
  }

  private void cover(int index, long from, long to, List<Run> runs) {
    Tier tier = Tier.ALL.get(index);
    long first = tier.ceiling(from);
    long last = Math.min(tier.floor(to), wholeUntil[index]);
    if (from >= to) {
      return;
    } else if (index == 0) {
      runs.add(new Run(tier, first, to));
    } else if (first >= last) {
      cover(index - 1, from, to, runs);
    } else {
      cover(index - 1, from, first, runs);
      runs.add(new Run(tier, first, last));
      cover(index - 1, last, to, runs);
    }
  }

  private void addAll(Run run, Map<Long, Slice> sums) throws SQLException {
    session.each(
        "SELECT subject, slice FROM " + run.tier.table() + " WHERE at >= ? AND at < ? ORDER BY at",
        row -> sums.merge(row.getLong(1), Packing.slice(row.getBytes(2)), Slice::then),
        run.from,
        run.to);
  }

  private void put(Tier tier, long at, Map<Long, Slice> slices) throws SQLException {
    String insert = "REPLACE INTO " + tier.table() + " VALUES (?, ?, ?)";
    for (Map.Entry<Long, Slice> each : slices.entrySet()) {
      session.run(insert, at, each.getKey(), Packing.pack(each.getValue()));
    }
  }
}
