package dev.queueautoscale.sim.trial;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.html.ReportPage;
import dev.queueautoscale.formats.html.ReportPage.Chart;
import dev.queueautoscale.formats.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The one page that a trial ends in, for a terminal or a browser. */
public final class TrialReport {
  private static final int MOST_CHARTED = 20;
  private static final int MOST_NAMED = 8;

  /** In a shorter trial, our pool's start from its minimum weighs too much. */
  private static final long SHORT_SECONDS = 600;

  private static final String PRICE = "The price of the SLA, in worker-hours";
  private static final String METHOD =
      "What ran was observed. What we would run is simulated (~), from the arrivals and job times that were seen, with no host limit. ≥ and ≤ mark bounds.";

  private final long seconds;
  private final List<WorkloadResult> results;
  private final List<WorkloadResult> compared;
  private final Course all;

  TrialReport(long seconds, List<WorkloadResult> results, Course all) {
    this.seconds = seconds;
    this.results = results;
    this.compared = results.stream().filter(WorkloadResult::comparable).toList();
    this.all = all;
  }

  public String text() {
    return Text.lines(List.of(title()))
        + Text.lines(headline())
        + "\n"
        + Text.table(pools())
        + "\n"
        + PRICE
        + ":\n"
        + Text.table(prices())
        + "\n"
        + Text.lines(notes());
  }

  public String html() {
    ReportPage page = new ReportPage(title());
    headline().forEach(page::paragraph);
    if (results.stream().filter(WorkloadResult::counted).count() > 1) {
      page.charts(charts(all, true));
    }
    page.heading("What ran, and what we would run").table(pools()).heading(PRICE).table(prices());
    notes().forEach(page::note);
    page.heading(
        results.size() > MOST_CHARTED ? "The " + MOST_CHARTED + " largest pools" : "Each pool");
    results.stream()
        .sorted(
            Comparator.comparingDouble(
                each ->
                    -each.theirs().workers().hours() - each.ours().configured().workers().hours()))
        .limit(MOST_CHARTED)
        .forEach(
            each -> page.subheading(each.name()).charts(charts(each.course(), each.counted())));
    return page.html();
  }

  private String title() {
    String length =
        seconds < 120
            ? seconds + " s"
            : seconds < 7200
                ? Math.round((double) seconds / 60) + " min"
                : number((double) seconds / 3600) + " h";
    return "A trial of " + Figures.count(results.size(), "workload") + ", over " + length;
  }

  private List<String> headline() {
    List<String> lines = new ArrayList<>();
    if (!compared.isEmpty()) {
      double ran = sum(compared, each -> each.theirs().workers().hours());
      double saved = sum(compared, WorkloadResult::hoursSaved);
      String of =
          compared.size() < results.size()
              ? " in the " + compared.size() + " that can be compared"
              : "";
      lines.add(
          "%s worker-hours ran%s. We would have run ~%s."
              .formatted(
                  number(ran),
                  of,
                  number(sum(compared, each -> each.ours().configured().workers().hours()))));
      lines.add(
          saved < 0
              ? "That is ~%s worker-hours more, and no saving.".formatted(number(-saved))
              : "Saved: %s%s worker-hours (%s%%)%s."
                  .formatted(
                      mark(compared), number(saved), Math.round(100 * saved / ran), memoryInAll()));
    }
    lines.add("As it ran, the SLA was " + verdicts(WorkloadResult::theirs) + ".");
    lines.add("With us, it would be " + verdicts(each -> each.ours().configured()) + ".");
    return lines;
  }

  private String memoryInAll() {
    List<WorkloadResult> known =
        compared.stream().filter(each -> each.memorySavedMb().isPresent()).toList();
    double mb = sum(known, each -> each.memorySavedMb().orElse(0));
    String where = known.size() < compared.size() ? ", where it was measured" : "";
    return mb > 0 ? ", and " + mark(known) + number(mb) + " MB of memory on average" + where : "";
  }

  /** As in "met in 3 and missed in 1". */
  private String verdicts(Function<WorkloadResult, Outcome> side) {
    List<String> parts = new ArrayList<>();
    for (Verdict verdict :
        List.of(Verdict.MET, Verdict.MET_WHILE_OBSERVED, Verdict.MISSED, Verdict.UNPROVEN)) {
      long count = results.stream().filter(each -> side.apply(each).verdict() == verdict).count();
      if (count > 0) {
        parts.add(words(verdict) + " in " + Figures.count(count, "workload"));
      }
    }
    return parts.isEmpty() ? "untested, since no job was seen" : String.join(" and ", parts);
  }

  private List<List<String>> pools() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "WORKLOAD",
            "SLA",
            "JOBS",
            "RAN (MEAN, PEAK)",
            "ON TIME",
            "WE WOULD RUN",
            "ON TIME",
            "HOURS SAVED",
            "MB SAVED"));
    for (WorkloadResult each : results) {
      String mark = mark(List.of(each));
      OptionalDouble memory = each.memorySavedMb();
      rows.add(
          List.of(
              each.name(),
              each.percentile() + "% in " + Seconds.text(each.theirs().sla()),
              each.jobs().text(),
              each.counted() ? size(each.theirs(), each.seconds()) : "-",
              onTime(each.theirs()),
              "~" + size(each.ours().configured(), each.seconds()),
              onTime(each.ours().configured()),
              each.comparable() ? mark + number(each.hoursSaved()) : "-",
              memory.isPresent() ? mark + number(memory.getAsDouble()) : "-"));
    }
    return rows;
  }

  private List<List<String>> prices() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("WORKLOAD", "HALF THE SLA", "AS CONFIGURED", "TWICE THE SLA"));
    for (WorkloadResult each : results) {
      Shadows.Outcomes ours = each.ours();
      List<String> row = new ArrayList<>(List.of(each.name()));
      for (Outcome outcome : List.of(ours.tighter(), ours.configured(), ours.looser())) {
        String price = price(outcome.workers().hours(), ours.configured().workers().hours());
        row.add(Seconds.text(outcome.sla()) + ": " + price + (outcome.missed() ? ", missed" : ""));
      }
      rows.add(row);
    }
    if (results.size() > 1) {
      double base = sum(results, each -> each.ours().configured().workers().hours());
      rows.add(
          List.of(
              "in all",
              price(sum(results, each -> each.ours().tighter().workers().hours()), base),
              price(base, base),
              price(sum(results, each -> each.ours().looser().workers().hours()), base)));
    }
    return rows;
  }

  private List<String> notes() {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (WorkloadResult each : results) {
      each.notes()
          .forEach(note -> names.computeIfAbsent(note, any -> new ArrayList<>()).add(each.name()));
    }
    List<String> notes = new ArrayList<>();
    names.forEach(
        (note, whom) -> {
          String more =
              whom.size() > MOST_NAMED ? " and " + (whom.size() - MOST_NAMED) + " more" : "";
          notes.add(whom.stream().limit(MOST_NAMED).collect(joining(", ")) + more + ": " + note);
        });
    if (seconds < SHORT_SECONDS) {
      notes.add("This was a short trial. Let it run through a busy and a quiet time.");
    }
    notes.add(METHOD);
    return notes;
  }

  private Chart[] charts(Course course, boolean counted) {
    long step = Curve.step(seconds);
    List<Double> times =
        LongStream.iterate(0, at -> at < seconds, at -> at + step)
            .mapToObj(at -> (double) at)
            .toList();
    List<Double> arrivals = course.arrivals().means(seconds);
    List<Double> ours = course.ours().means(seconds);
    List<Double> theirs = counted ? course.theirs().means(seconds) : List.of();
    String caption = "Workers that we would run" + (counted ? ", and that ran (dashed)" : "");
    return new Chart[] {
      new Chart("Jobs a second", times, arrivals, top(arrivals.stream()), OptionalDouble.empty()),
      new Chart(
          caption,
          times,
          ours,
          theirs,
          top(Stream.concat(ours.stream(), theirs.stream())),
          OptionalDouble.empty())
    };
  }

  private static double top(Stream<Double> values) {
    return 1.1 * values.mapToDouble(Double::doubleValue).max().orElse(0);
  }

  /** Jobs that pass unseen would take workers too. */
  private static String mark(List<WorkloadResult> some) {
    return some.stream().anyMatch(each -> each.doubts().jobsHidden()) ? "≤" : "~";
  }

  private static String size(Outcome outcome, long seconds) {
    return number((double) outcome.workers().workerSeconds() / (double) Math.max(1, seconds))
        + ", "
        + outcome.workers().peak();
  }

  private static String onTime(Outcome outcome) {
    String share =
        outcome.onTimePercent().value().isPresent() ? outcome.onTimePercent().text("%") + " " : "";
    return share + words(outcome.verdict());
  }

  private static String words(Verdict verdict) {
    return verdict.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String price(double hours, double base) {
    long change = base == 0 ? 0 : Math.round(100 * (hours / base - 1));
    return "~"
        + number(hours)
        + (change == 0 ? "" : String.format(Locale.ROOT, " (%+d%%)", change));
  }

  private static String number(double value) {
    return Figures.significant(value);
  }

  private static double sum(List<WorkloadResult> some, ToDoubleFunction<WorkloadResult> value) {
    return some.stream().mapToDouble(value).sum();
  }
}
