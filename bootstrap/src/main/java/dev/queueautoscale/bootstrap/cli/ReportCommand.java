package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.HistoryException;
import dev.queueautoscale.application.history.Report;
import dev.queueautoscale.application.history.Window;
import dev.queueautoscale.config.AppHome;
import dev.queueautoscale.formats.json.PublicJson;
import dev.queueautoscale.formats.report.ReportCsv;
import dev.queueautoscale.formats.report.ReportHtml;
import dev.queueautoscale.formats.report.ReportJson;
import dev.queueautoscale.formats.report.ReportText;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.sql.history.SqliteHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    header = "Says whether each SLA was met: jobs on time, waits, worker-hours and breaches.",
    description =
        "Reads this host's history, also while no manager runs. Run it as the manager's user.")
final class ReportCommand extends Subcommand {
  private final ZoneId zone = ZoneId.systemDefault();

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "So long ago, as in 90m or 7d, or a local date or time. Default: 24h.")
  private String since = "24h";

  @Option(names = "--until", paramLabel = "WHEN", description = "Likewise. Default: now.")
  private @Nullable String until;

  @Option(names = "--json", description = "Print it as JSON.")
  private boolean json;

  @Option(names = "--csv", description = "Print it as CSV.")
  private boolean csv;

  @Option(names = "--html", paramLabel = "FILE", description = "Write it as one page with charts.")
  private @Nullable Path html;

  @Override
  public Integer call() throws IOException {
    require(
        Stream.of(json, csv, html != null).filter(given -> given).count() <= 1,
        "give only one of --json, --csv and --html");
    Instant now = new WallClock().now();
    Instant from = moment("--since", since, now);
    Instant to = until == null ? now : moment("--until", until, now);
    Window window = new Window(from, to.isAfter(now) ? now : to);
    require(window.from().isBefore(window.to()), "--since must be before --until, and before now");

    AppHome home = cli().config().home();
    Path directory = home.state().path();
    try (SqliteHistory store = SqliteHistory.reading(directory)) {
      History history = new History(store, () -> {});
      print(home.app(), history.report(window).orElseThrow(() -> none(directory)), history);
    }
    return 0;
  }

  private static HistoryException none(Path directory) {
    return new HistoryException(
        "there is no history in %s that this user can read; a manager records it while it runs, unless history.keep_days is 0"
            .formatted(directory));
  }

  private void print(String app, Report report, History history) throws IOException {
    if (html != null) {
      OutputFile.requireWritable(html);
      require(
          !OutputFile.same(html, cli().configFile()), "--html names the config; name another file");
      Files.writeString(html, ReportHtml.of(app, report, history, zone));
      say("Wrote " + html + ".");
    } else if (json) {
      terminal().out().println(PublicJson.of(ReportJson.of(app, report)));
    } else {
      terminal().out().print(csv ? ReportCsv.of(report) : ReportText.of(app, report, zone));
    }
  }

  private Instant moment(String option, String text, Instant now) {
    String time = text.strip().replace(' ', 'T');
    try {
      if (!time.matches("\\d{4}-.*")) {
        return now.minus(new DurationConverter().convert(text));
      } else if (!time.contains("T")) {
        return LocalDate.parse(time).atStartOfDay(zone).toInstant();
      }
      return time.matches(".*T.*[Z+-].*")
          ? OffsetDateTime.parse(time).toInstant()
          : LocalDateTime.parse(time).atZone(zone).toInstant();
    } catch (DateTimeParseException | CommandLine.TypeConversionException e) {
      throw new BadInputException(
          option
              + " must be a time ago of up to 365d, as in 90m or 7d, or a date, as in 2026-01-31 or 2026-01-31T08:00");
    }
  }
}
