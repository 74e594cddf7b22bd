package dev.queueautoscale.sql.history;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.HistoryStore.Bookmark;
import dev.queueautoscale.application.history.HistoryStore.Page;
import dev.queueautoscale.application.history.HistoryStore.Profile;
import dev.queueautoscale.application.history.HistoryStore.Sample;
import dev.queueautoscale.application.history.HistoryStore.Steps;
import dev.queueautoscale.application.history.HistoryStore.Totals;
import dev.queueautoscale.application.history.Slice;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.application.history.Window;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a history's tables are asked and told, during one transaction. */
final class Archive {
  /** The lengths that a chart's step may have, in seconds, before whole days. */
  private static final List<Integer> STEPS =
      List.of(2, 4, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200);

  private static final long DAY = Duration.ofDays(1).toSeconds();

  private final Session session;
  private final Slices slices;
  private final Subjects subjects;

  Archive(Session session) throws SQLException {
    this.session = session;
    this.slices = new Slices(session);
    this.subjects = new Subjects(session);
  }

  void write(Page page, Thinning thinning) throws SQLException {
    Instant last = page.samples().get(page.samples().size() - 1).at();
    Map<Subject, Long> ids = subjects.put(page.profiles(), last);
    for (Sample sample : page.samples()) {
      Map<Long, Slice> byId = new HashMap<>();
      sample
          .slices()
          .forEach((subject, slice) -> byId.put(requireNonNull(ids.get(subject)), slice));
      slices.add(sample.at().getEpochSecond(), byId);
    }
    for (Happening happening : page.happenings()) {
      new Happenings(session).put(happening);
    }
    long first = page.samples().get(0).at().toEpochMilli();
    session.run(
        "REPLACE INTO extent (rowid, first_ms, last_ms) SELECT 1, min(?1, coalesce(min(first_ms), ?1)), ?2 FROM extent",
        first,
        last.toEpochMilli());
    thinning.apply(session, slices, last);
  }

  Optional<Window> extent() throws SQLException {
    return session
        .list(
            "SELECT max(first_ms, ?), last_ms FROM extent",
            row ->
                new Window(
                    Instant.ofEpochMilli(row.getLong(1)), Instant.ofEpochMilli(row.getLong(2))),
            1000 * slices.keptFrom())
        .stream()
        .findFirst();
  }

  Optional<Bookmark> bookmark() throws SQLException {
    Optional<Instant> last = extent().map(Window::to);
    if (last.isEmpty()) {
      return Optional.empty();
    }
    Map<Subject, Profile> profiles = new HashMap<>();
    subjects.seenSince(last.get()).forEach(entry -> profiles.put(entry.subject(), entry.profile()));
    return Optional.of(new Bookmark(last.get(), profiles, new Happenings(session).ongoing()));
  }

  Totals totals(Window window, Optional<String> workload) throws SQLException {
    Window extent = extent().orElse(window);
    long from = floor(window.from());
    long to = window.to().getEpochSecond();
    // A window that ends with the last sample takes that in.
    to = slices.finestAt(to).ceiling(window.to().isBefore(extent.to()) ? to : to + 1);
    long recordedTo = Math.min(to, extent.to().getEpochSecond() + 1);

    Map<Subject, Slice> sums = new HashMap<>();
    Map<Subject, Profile> profiles = new HashMap<>();
    Map<Long, Slice> all = workload.isEmpty() ? slices.sums(from, recordedTo) : Map.of();
    for (Subjects.Entry entry :
        workload.isEmpty() ? subjects.seenSince(Instant.EPOCH) : subjects.around(workload.get())) {
      profiles.put(entry.subject(), entry.profile());
      Optional<Slice> sum =
          workload.isEmpty()
              ? Optional.ofNullable(all.get(entry.id()))
              : slices.sum(entry.id(), from, recordedTo);
      sum.ifPresent(slice -> sums.put(entry.subject(), slice));
    }
    Instant start = Collections.max(List.of(Instant.ofEpochSecond(from), extent.from()));
    Instant end =
        window.to().isBefore(extent.to())
            ? Collections.min(List.of(Instant.ofEpochSecond(to), extent.to()))
            : window.to();
    return new Totals(new Window(Collections.min(List.of(start, end)), end), sums, profiles);
  }

  Optional<Steps> steps(Subject subject, Window window, int most) throws SQLException {
    Optional<Long> id = subjects.idOf(subject);
    Optional<Long> cluster = subjects.idOf(Subject.CLUSTER);
    if (id.isEmpty() || cluster.isEmpty()) {
      return Optional.empty();
    }
    long from = window.from().getEpochSecond();
    long to = window.to().getEpochSecond();
    long step = step(from, to, most);
    long start = Math.floorDiv(from, step) * step;
    long recordedTo = extent().orElse(window).to().getEpochSecond() + 1;
    List<Slice> own = new ArrayList<>();
    List<Slice> all = new ArrayList<>();
    for (long at = start; at <= to; at += step) {
      long end = Math.min(at + step, recordedTo);
      own.add(slices.sum(id.get(), at, end).orElse(Slice.NONE));
      all.add(slices.sum(cluster.get(), at, end).orElse(Slice.NONE));
    }
    return Optional.of(new Steps(Instant.ofEpochSecond(start), Duration.ofSeconds(step), own, all));
  }

  private long step(long from, long to, int most) {
    long finest = slices.finestAt(from).step();
    return STEPS.stream()
        .mapToLong(Integer::longValue)
        .filter(step -> step % finest == 0 && to / step - from / step < most)
        .findFirst()
        .orElse(DAY * (1 + (to - from) / DAY / Math.max(1, most - 2)));
  }

  private long floor(Instant moment) {
    return slices.finestAt(moment.getEpochSecond()).floor(moment.getEpochSecond());
  }
}
