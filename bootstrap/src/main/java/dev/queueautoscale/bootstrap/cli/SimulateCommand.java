package dev.queueautoscale.bootstrap.cli;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.config.SizingConfig;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.sim.comparison.Comparison;
import dev.queueautoscale.sim.comparison.ComparisonPage;
import dev.queueautoscale.sim.comparison.Progress;
import dev.queueautoscale.sim.comparison.SettingsOverrides;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.trace.TraceFiles;
import dev.queueautoscale.sim.trace.TraceOptions;
import dev.queueautoscale.sim.world.Database;
import dev.queueautoscale.sim.world.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "simulate",
    sortOptions = false,
    header = "Plays a load against the strategies and their rivals, in virtual time.",
    description = {
      "Compares deadline, hybrid, models of Horizon's and the Kubernetes HPA's rules, and the smallest fixed pool that meets the SLA. Settings come from the config if there is one, then from the options. With no config: an SLA of 30 s and 0 to 1000 workers.",
      ""
    })
final class SimulateCommand extends Subcommand {
  private static final int MOST_SLAS = 10;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "A recording, or a CSV trace with second,arrivals or arrival_seconds,duration_seconds.")
  private @Nullable Path file;

  @Option(
      names = "--load",
      paramLabel = "SHAPE",
      description = "In place of FILE: steady, ramp, bursts (the default), cron or daily.")
  private @Nullable GeneratedLoad load;

  @Option(
      names = "--queue",
      paramLabel = "NAME",
      description = "The queue or group of the config, and of a recording, if there are several.")
  private @Nullable String queue;

  @Option(
      names = "--sla",
      split = ",",
      paramLabel = "SECONDS",
      description = "One SLA or several, as in 10,30,60.")
  private List<Double> slas = new ArrayList<>();

  @Option(names = "--min", paramLabel = "N", description = "The fewest workers.")
  private @Nullable Integer min;

  @Option(names = "--max", paramLabel = "N", description = "The most workers.")
  private @Nullable Integer max;

  @Option(
      names = "--boot-seconds",
      paramLabel = "SECONDS",
      description =
          "How long a worker takes to start. Default: spawn_compensation.fallback_seconds.")
  private @Nullable Double boot;

  @Option(
      names = "--job-seconds",
      paramLabel = "SECONDS",
      description = "The mean job time, where the input has none. Default: 2.")
  private @Nullable Double jobSeconds;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Scale counts or a generated load to a mean of N jobs a second.")
  private @Nullable Double rate;

  @Option(names = "--from", paramLabel = "SECONDS", description = "Skip the start of FILE.")
  private double from;

  @Option(names = "--seconds", paramLabel = "N", description = "Play only this much.")
  private @Nullable Double seconds;

  @Option(
      names = "--database",
      paramLabel = "N",
      description =
          "Jobs share a database that serves N at full speed. More only slow each other down.")
  private @Nullable Integer database;

  @Option(
      names = "--thrash",
      paramLabel = "X",
      description = "Past N it also does less in all: 1/(1+X) as much at 2N. Default: 0.")
  private double thrash;

  @Option(
      names = "--view",
      paramLabel = "VIEW",
      description =
          "What our strategies see: list (the default, as redis-list shows), counters or outside.")
  private View view = View.LIST;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "For whatever is drawn at random. Default: 1.")
  private long seed = 1;

  @Option(names = "--json", description = "Print the results as JSON.")
  private boolean json;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write a self-contained HTML page of charts.")
  private @Nullable Path report;

  @Override
  public Integer call() throws IOException {
    checkOptions();
    Optional<SizingConfig> config =
        cli().hasConfig() ? Optional.of(cli().config().sizing()) : Optional.empty();
    config.ifPresent(this::widenToGroup);
    WorkloadSettings settings =
        new SettingsOverrides(Optional.ofNullable(min), Optional.ofNullable(max), duration(boot))
            .applyTo(config.map(this::configured).orElseGet(SettingsOverrides::unconfigured));
    OptionalDouble meanRate = rate == null ? OptionalDouble.empty() : OptionalDouble.of(rate);
    TraceOptions options =
        new TraceOptions(from, duration(seconds), meanRate, duration(jobSeconds), seed);
    GeneratedLoad shape = Objects.requireNonNullElse(load, GeneratedLoad.BURSTS);
    Trace trace =
        file == null
            ? options.generate(shape)
            : TraceFiles.read(file, Optional.ofNullable(queue), options, settings, this::warn);
    String source =
        file == null ? "generated " + Names.of(shape) : String.valueOf(file.getFileName());
    List<Duration> targets = slas.stream().distinct().map(Seconds::duration).toList();
    Progress progress = new Progress(terminal().err()::println, new SystemClock());
    Optional<Database> shared =
        Optional.ofNullable(database).map(jobs -> new Database(jobs, thrash));
    Comparison comparison =
        Comparison.run(source, trace, settings, targets, shared, view, progress);
    terminal().out().print(json ? comparison.json() : comparison.text());
    if (report != null) {
      Files.writeString(report, ComparisonPage.html(comparison));
    }
    return 0;
  }

  private void checkOptions() throws IOException {
    double longest = Seconds.of(Trace.LONGEST);
    slas.forEach(sla -> inRange("--sla", sla, 0.001, longest));
    inRange("--boot-seconds", boot, 0, 3600);
    inRange("--job-seconds", jobSeconds, 0.0001, longest);
    inRange("--rate", rate, 0.000001, 1e6);
    inRange("--from", from, 0, 1e9);
    inRange("--seconds", seconds, 1, longest);
    inRange("--database", database == null ? null : database.doubleValue(), 1, 1e6);
    inRange("--thrash", thrash, 0, 10);
    require(database != null || thrash == 0, "--thrash needs --database");
    require(slas.size() <= MOST_SLAS, "--sla takes at most " + MOST_SLAS + " values");
    require(file == null || load == null, "give either FILE or --load");
    require(file != null || from == 0, "--from needs a FILE");
    if (report != null) {
      OutputFile.requireWritable(report);
      require(
          !OutputFile.same(report, file), "--report would overwrite the trace; name another file");
    }
  }

  private static void inRange(String option, @Nullable Double value, double least, double most) {
    require(
        value == null || (value >= least && value <= most),
        option + " must be from " + Text.number(least) + " to " + Text.number(most));
  }

  private static Optional<Duration> duration(@Nullable Double seconds) {
    return Optional.ofNullable(seconds).map(Seconds::duration);
  }

  /** A group's queues share their workers, so it is recorded and played only as a whole. */
  private void widenToGroup(SizingConfig config) {
    Optional.ofNullable(queue)
        .flatMap(config::groupOf)
        .ifPresent(
            group -> {
              warn(
                  queue
                      + " shares its workers with the rest of the group "
                      + group
                      + ", so this plays the group");
              queue = group;
            });
  }

  private WorkloadSettings configured(SizingConfig config) {
    Map<String, WorkloadSettings> workloads = config.workloads();
    if (queue == null && workloads.size() <= 1) {
      return workloads.values().stream().findFirst().orElse(config.defaults());
    }
    Optional<WorkloadSettings> chosen = Optional.ofNullable(queue).flatMap(config::of);
    String names = workloads.keySet().stream().limit(20).collect(joining(", "));
    require(chosen.isPresent(), "choose one of the config's queues with --queue: " + names);
    return chosen.orElseThrow();
  }
}
