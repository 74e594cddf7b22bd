package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.redis.testing.Resp;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A directory in which the built jar runs real workers on a real Redis list. */
final class Stage implements AutoCloseable {
  static final Path JAR = Path.of("target/queue-autoscale.jar").toAbsolutePath();
  static final Duration PATIENCE = ofSeconds(60);

  /** A run of the jar. */
  record Run(Process process, Path outFile, Path errFile) {
    String out() {
      return read(outFile);
    }

    String err() {
      return read(errFile);
    }

    int exitCode() {
      return process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
    }

    Run finished() {
      assertThat(exitCode()).as(this::err).isZero();
      return this;
    }

    Run logs(String text) {
      await().atMost(PATIENCE).untilAsserted(() -> assertThat(err()).contains(text));
      return this;
    }

    Run signal(String name) {
      LocalRedis.signal(process.pid(), name);
      return this;
    }

    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(finished().out());
    }
  }

  final Path directory;
  private final List<Run> runs = new ArrayList<>();
  private final RedisCommands<String, String> redis;
  private final String host;
  private final int port;
  private int pushed;

  Stage(Path directory, String host, int port) {
    this.directory = directory;
    this.redis = Resp.connect(host, port);
    this.host = host;
    this.port = port;
  }

  /** A config with one queue, named jobs. The state is in {@code state/$HOST_NAME}. */
  void configure(String queue, String more) throws IOException {
    Files.writeString(
        directory.resolve("c.yaml"),
        """
        app: stage
        state_dir: state/${HOST_NAME:-only}
        connections:
          main:
            driver: redis-list
            url: redis://%1$s:%2$d/${DATABASE:-0}
            command: [bash, "%3$s", %1$s, %2$d, "{queue}", "%4$s"]
        queues:
          jobs: %5$s
        %6$s
        """
            .formatted(
                host,
                port,
                Path.of("src/test/resources/worker").toAbsolutePath(),
                directory.resolve("journal"),
                queue,
                more));
  }

  Run start(String... arguments) throws IOException {
    return start(Map.of(), arguments);
  }

  /** Each run has a working directory of its own, which must not matter. */
  Run start(Map<String, String> environment, String... arguments) throws IOException {
    Path own = Files.createDirectory(directory.resolve("run-" + runs.size()));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                JAR.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(own.toFile())
            .redirectOutput(own.resolve("out").toFile())
            .redirectError(own.resolve("err").toFile());
    builder.environment().put("QUEUE_AUTOSCALE_CONFIG", directory.resolve("c.yaml").toString());
    builder.environment().putAll(environment);
    runs.add(new Run(builder.start(), own.resolve("out"), own.resolve("err")));
    return runs.get(runs.size() - 1);
  }

  void push(int jobs, double seconds) {
    redis.rpush(
        "jobs", Stream.generate(() -> pushed++ + ":" + seconds).limit(jobs).toArray(String[]::new));
  }

  /** The ids of the jobs that workers have noted as {@code start} or {@code done}. */
  List<Integer> journal(String event) {
    return read(directory.resolve("journal"))
        .lines()
        .map(line -> line.split(" "))
        .filter(words -> words[0].equals(event))
        .map(words -> Integer.valueOf(words[1]))
        .sorted()
        .toList();
  }

  void awaitStarted(int jobs) {
    await().atMost(PATIENCE).until(() -> journal("start").size() >= jobs);
  }

  void awaitEveryJobDoneOnce() {
    List<Integer> all = IntStream.range(0, pushed).boxed().toList();
    await().atMost(PATIENCE).untilAsserted(() -> assertThat(journal("done")).isEqualTo(all));
    assertThat(journal("start")).isEqualTo(all);
  }

  /** The pids of this stage's workers: session leaders that name its journal. */
  Set<Long> workers() {
    return mentioning(directory.resolve("journal").toString())
        .filter(
            pid -> {
              try {
                return Proc.stat(pid).filter(process -> process.session() == pid).isPresent();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            })
        .collect(Collectors.toSet());
  }

  Set<Long> awaitWorkers(int count) {
    return await().atMost(PATIENCE).until(this::workers, pids -> pids.size() == count);
  }

  /** Workers and guards, all of which have this stage's own directory in their arguments. */
  Stream<Long> leftovers() {
    return mentioning(directory.toString());
  }

  private static Stream<Long> mentioning(String text) {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(text))
        .map(ProcessHandle::pid);
  }

  private static String read(Path file) {
    try {
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    runs.forEach(
        run -> {
          run.process().toHandle().destroyForcibly();
          run.exitCode();
        });
    leftovers().forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
  }
}
