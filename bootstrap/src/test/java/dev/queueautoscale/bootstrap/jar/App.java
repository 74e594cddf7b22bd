package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One of the real frameworks' apps, on a Redis. Each queue's jobs are logged in a file of its name.
 */
final class App {
  static final Path APPS = Path.of("src/test/apps").toAbsolutePath();
  static final Path NODE_MODULES = Path.of("target/node_modules").toAbsolutePath();
  static final List<String> NAMES = List.of("laravel", "sidekiq", "celery", "bullmq", "rq");

  final String name;
  private final String url;
  private final Path logs;
  private final Map<String, Integer> produced = new HashMap<>();

  App(String name, String url, Path directory) throws IOException {
    this.name = name;
    this.url = url;
    this.logs = Files.createDirectory(directory.resolve(name + "-jobs"));
    // Workers may run as another user.
    Files.setPosixFilePermissions(logs, PosixFilePermissions.fromString("rwxrwxrwx"));
  }

  /** An entry of {@code connections}, with its stock worker. */
  String connection() {
    return "%s: {driver: %s, url: \"%s\", command: [\"%s\", \"{queue}\"], env: {REDIS_URL: \"%3$s\", JOB_LOG: \"%s/{queue}\", NODE_PATH: \"%s\"}}"
        .formatted(
            name,
            name.equals("laravel") ? "laravel-redis" : name,
            url,
            APPS.resolve(name).resolve("work"),
            logs,
            NODE_MODULES);
  }

  /** Starts to enqueue jobs, each after a pause of up to {@code gapSeconds}. */
  Process produce(String queue, int jobs, double seconds, double gapSeconds) throws IOException {
    produced.merge(queue, jobs, Integer::sum);
    ProcessBuilder producer =
        new ProcessBuilder(
                APPS.resolve(name).resolve("produce").toString(),
                queue,
                String.valueOf(jobs),
                String.valueOf(seconds))
            .redirectErrorStream(true);
    producer
        .environment()
        .putAll(
            Map.of(
                "REDIS_URL",
                url,
                "NODE_PATH",
                NODE_MODULES.toString(),
                "GAP",
                String.valueOf(gapSeconds)));
    return producer.start();
  }

  static void finished(Process producer) throws IOException {
    String output = new String(producer.getInputStream().readAllBytes(), UTF_8);
    assertThat(producer.onExit().join().exitValue()).as(output).isZero();
  }

  int produced(String queue) {
    return produced.getOrDefault(queue, 0);
  }

  /** While it holds, no job of the queue ends. */
  void hold(String queue, boolean holds) throws IOException {
    if (holds) {
      Files.writeString(logs.resolve(queue + ".hold"), "");
    } else {
      Files.delete(logs.resolve(queue + ".hold"));
    }
  }

  /** The worker of each job that has begun. */
  List<String> started(String queue) {
    return Stage.read(logs.resolve(queue + ".started")).lines().toList();
  }

  /** The id of each job that has succeeded. */
  List<String> done(String queue) {
    return Stage.read(logs.resolve(queue))
        .lines()
        .map(line -> line.substring(0, line.indexOf(' ')))
        .toList();
  }

  /** How many seconds each of those waited to be picked up. */
  List<Double> waits(String queue) {
    return Stage.read(logs.resolve(queue))
        .lines()
        .map(line -> line.split(" "))
        .map(words -> Double.parseDouble(words[2]) - Double.parseDouble(words[1]))
        .toList();
  }

  void assertEachJobRanOnce(String queue) {
    assertThat(done(queue))
        .as("jobs done on %s of %s", queue, name)
        .hasSize(produced(queue))
        .doesNotHaveDuplicates();
    assertThat(started(queue).size())
        .as("jobs begun on %s of %s", queue, name)
        .isEqualTo(produced(queue));
  }
}
