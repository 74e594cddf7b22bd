package dev.queueautoscale.benchmarks.tuning;

import static dev.queueautoscale.sim.trace.GeneratedLoad.START;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.JobGenerator;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.trace.TraceFiles;
import dev.queueautoscale.sim.trace.TraceOptions;
import dev.queueautoscale.sim.world.Database;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;

/** The loads that the constants are judged on: one for each thing that sizing must cope with. */
final class Loads {
  private static final int HOUR = 3600;

  private Loads() {}

  static List<Load> generated() {
    return List.of(
        Load.of("steady", steady(6, 2, HOUR).build(START), 30, 2, 300),
        Load.of("ramp", shape(GeneratedLoad.RAMP, 20, 3, 1), 10, 60, 500),
        Load.of("bursts", shape(GeneratedLoad.BURSTS, 5, 2, 2), 30, 2, 300),
        Load.of("bursts-slow-boot", shape(GeneratedLoad.BURSTS, 3, 2, 2), 25, 16, 300),
        Load.of("cron-slow-boot", fadingCron(), 20, 45, 300),
        Load.of("sleepy", shape(GeneratedLoad.RAMP, 8, 0.5, 1), 30, 1, 100).withWorkers(1, 3),
        Load.of("trickle", steady(1, 0.4, HOUR).build(START), 20, 2, 20),
        Load.of("long-jobs", shape(GeneratedLoad.CRON, 0.1, 90, 2), 240, 5, 200),
        Load.of("import", batches(steady(2, 0.5, HOUR / 2), 10_000, 0.5, 300), 400, 2, 100),
        Load.of("slow-batch", batches(steady(6, 0.3, HOUR), 400, 6, 800, 2300), 45, 2, 150),
        Load.of("fast-batch", batches(steady(0.15, 15, HOUR), 4000, 0.02, 800, 2300), 45, 2, 100),
        Load.of("mixed", mixed(), 15, 2, 100),
        Load.of("threads", batches(steady(15, 1.5, HOUR), 1500, 1.5, 800, 2300), 40, 12, 40)
            .withWorkers(8, 0),
        Load.of("threads-long", steady(0.02, 200, 3 * HOUR).build(START), 30, 5, 3)
            .withWorkers(8, 0),
        Load.of(
                "uneven-boots",
                batches(steady(4, 1.5, HOUR), 600, 1.5, 600, 1600, 2600),
                50,
                10,
                100)
            .withSlowBoots(0.3),
        Load.of("slower-jobs", steady(6, 1, HOUR).build(START), 30, 2, 100)
            .with((second, running) -> second % 1800 > 1200 ? 6 : 1),
        Load.of("hiccups", steady(60, 0.15, HOUR / 2).build(START), 20, 2, 200)
            .with((second, running) -> second % 90 > 88 ? 1000 : 1),
        Load.of("small-max", batches(steady(4, 1, HOUR), 1000, 2.5, 800, 2300), 30, 2, 20),
        Load.of("tiny-max", batches(steady(0.5, 1, HOUR), 300, 3, 800, 2300), 60, 2, 3),
        Load.of("db-flat", batches(steady(5, 1, HOUR), 1200, 1, 500, 2200), 30, 2, 500)
            .with(new Database(8, 0)),
        Load.of("db-thrash", batches(steady(10, 0.8, HOUR), 900, 0.8, 500, 2200), 30, 2, 100)
            .with(new Database(15, 0.25)),
        Load.of("db-recovers", steady(10, 1, HOUR / 2).build(START), 30, 2, 60)
            .with(
                (second, running) ->
                    second < 700 ? new Database(6, 0).slowdown(second, running) : 1),
        Load.of("random-locks", batches(steady(8, 0.25, HOUR / 2), 3000, 0.25, 100), 30, 2, 40)
            .with((second, running) -> Math.max(1, (running + 3) / 4.0)));
  }

  /** The first four hours of a file, once with a quick boot and once with a slow one. */
  static List<Load> of(Path file) {
    TraceOptions options =
        new TraceOptions(0, Optional.of(ofHours(4)), OptionalDouble.empty(), Optional.empty(), 1);
    Trace trace =
        TraceFiles.read(
            file, Optional.empty(), options, Profile.BALANCED.settings(), System.err::println);
    String name = String.valueOf(file.getFileName());
    return List.of(
        Load.of(name, trace, 30, 2, 1000), Load.of(name + ", slow boot", trace, 20, 45, 1000));
  }

  private static Trace shape(GeneratedLoad load, double rate, double jobSeconds, int hours) {
    return load.trace(rate, ofHours(hours), Seconds.duration(jobSeconds), 1);
  }

  private static Trace.Builder steady(double rate, double jobSeconds, int seconds) {
    Trace.Builder trace = new Trace.Builder();
    new JobGenerator(trace, Seconds.duration(jobSeconds), 1).poisson(0, seconds, rate);
    return trace;
  }

  private static Trace batches(Trace.Builder trace, int jobs, double jobSeconds, int... moments) {
    JobGenerator generator = new JobGenerator(trace, Seconds.duration(jobSeconds), 2);
    for (int moment : moments) {
      generator.spread(moment, 0.1, jobs);
    }
    return trace.build(START);
  }

  /** Short jobs, and one in 250 that takes a minute and a half. */
  private static Trace mixed() {
    Trace.Builder trace = steady(5, 0.2, HOUR);
    new JobGenerator(trace, ofSeconds(90), 2).poisson(0, HOUR, 0.02);
    return trace.build(START);
  }

  /**
   * Surges of uneven size and timing every 15 minutes, among stray jobs, that stop after 3 hours.
   */
  private static Trace fadingCron() {
    Trace.Builder trace = steady(0.005, 2, 4 * HOUR);
    JobGenerator surges = new JobGenerator(trace, ofSeconds(2), 2);
    Random random = new Random(3);
    for (int second = 400; second < 3 * HOUR; second += 900) {
      surges.poisson(
          second + random.nextInt(20), 90, second == 4900 ? 40 : random.nextDouble(3, 8));
    }
    return trace.build(START);
  }
}
