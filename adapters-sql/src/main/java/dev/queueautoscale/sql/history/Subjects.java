package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.HistoryStore.Profile;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.domain.count.RunningTotal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table of what the slices are about. */
record Subjects(Session session) {
  private static final String SELECT =
      "SELECT id, workload, queue, sla_seconds, sla_percentile, since_ms, mark FROM subjects";

  record Entry(long id, Subject subject, Profile profile) {}

  /** Returns their ids. */
  Map<Subject, Long> put(Map<Subject, Profile> profiles, Instant at) throws SQLException {
    Map<Subject, Long> ids = new HashMap<>();
    for (Map.Entry<Subject, Profile> each : profiles.entrySet()) {
      Subject subject = each.getKey();
      Profile profile = each.getValue();
      Optional<Long> known = idOf(subject);
      session.run(
          "REPLACE INTO subjects VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
          known.orElse(null),
          subject.workload(),
          subject.queue(),
          profile.slaTargetSeconds(),
          profile.slaPercentile(),
          at.toEpochMilli(),
          profile.mark().map(mark -> mark.since().toEpochMilli()).orElse(null),
          profile.mark().map(mark -> Packing.pack(mark.totals())).orElse(null));
      ids.put(subject, known.isPresent() ? known.get() : idOf(subject).orElseThrow());
    }
    return ids;
  }

  Optional<Long> idOf(Subject subject) throws SQLException {
    return session.number(
        "SELECT id FROM subjects WHERE workload = ? AND queue = ?",
        subject.workload(),
        subject.queue());
  }

  List<Entry> seenSince(Instant moment) throws SQLException {
    return session.list(SELECT + " WHERE seen_ms >= ?", Subjects::entry, moment.toEpochMilli());
  }

  /** A workload, its members and the cluster. */
  List<Entry> around(String workload) throws SQLException {
    return session.list(SELECT + " WHERE workload IN (?, '')", Subjects::entry, workload);
  }

  void forgetBefore(Instant moment) throws SQLException {
    session.run("DELETE FROM subjects WHERE seen_ms < ?", moment.toEpochMilli());
  }

  private static Entry entry(ResultSet row) throws SQLException {
    Optional<Instant> since = Session.number(row, 6).map(Instant::ofEpochMilli);
    Optional<RunningTotal> mark =
        since.isPresent()
            ? Optional.of(new RunningTotal(since.get(), Packing.counts(row.getBytes(7))))
            : Optional.empty();
    return new Entry(
        row.getLong(1),
        new Subject(row.getString(2), row.getString(3)),
        new Profile(row.getDouble(4), row.getInt(5), mark));
  }
}
