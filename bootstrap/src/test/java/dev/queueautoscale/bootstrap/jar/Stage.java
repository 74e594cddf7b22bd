package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.state.FileControlStore;
import dev.queueautoscale.host.state.FileRequest;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.redis.testing.Resp;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A directory in which the built jar runs real workers on a real Redis list. */
final class Stage implements AutoCloseable {
  static final Path LAUNCHER = Path.of("../queue-autoscale").toAbsolutePath().normalize();
  static final Path JAR = Path.of("target/queue-autoscale.jar").toAbsolutePath();
  static final Duration PATIENCE = ofSeconds(60);

  /** Other tests and builds may keep the CPU busy, which must not cost these their workers. */
  private static final String WHATEVER_THE_CPU = "limits: {max_cpu_percent: 1000}";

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

    /** The address that it says it listens on. */
    String address() {
      return Pattern.compile("listening on (http://[\\w.:]+)")
          .matcher(logs("listening on").err())
          .results()
          .findFirst()
          .orElseThrow()
          .group(1);
    }

    String get(String path, String token) throws IOException {
      URLConnection connection = URI.create(address() + path).toURL().openConnection();
      connection.setRequestProperty("Authorization", "Bearer " + token);
      try (InputStream in = connection.getInputStream()) {
        return new String(in.readAllBytes(), UTF_8);
      }
    }

    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(finished().out());
    }
  }

  final Path directory;
  private final List<Run> runs = new ArrayList<>();
  private RedisCommands<String, String> redis;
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
    write(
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
                more + (more.contains("limits:") ? "" : "\n" + WHATEVER_THE_CPU)));
  }

  void write(String config) throws IOException {
    Files.writeString(directory.resolve("c.yaml"), config);
  }

  Run start(String... arguments) throws IOException {
    return start(Map.of(), arguments);
  }

  /** Each run has a working directory of its own, which must not matter. */
  Run start(Map<String, String> environment, String... arguments) throws IOException {
    return startThrough(List.of(), environment, arguments);
  }

  /** The {@code wrapper} gets the jar's command as its arguments. */
  Run startThrough(List<String> wrapper, Map<String, String> environment, String... arguments)
      throws IOException {
    Path own = Files.createDirectory(directory.resolve("run-" + runs.size()));
    // A build under nohup would hand down its deafness to SIGHUP.
    List<String> command = new ArrayList<>(List.of("env", "--default-signal=HUP"));
    command.addAll(wrapper);
    command.add(LAUNCHER.toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(own.toFile())
            .redirectOutput(own.resolve("out").toFile())
            .redirectError(own.resolve("err").toFile());
    builder.environment().put("QUEUE_AUTOSCALE_CONFIG", directory.resolve("c.yaml").toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    runs.add(new Run(builder.start(), own.resolve("out"), own.resolve("err")));
    return runs.get(runs.size() - 1);
  }

  void push(int jobs, double seconds) {
    push("jobs", jobs, seconds);
  }

  void push(String queue, int jobs, double seconds) {
    if (!redis.getStatefulConnection().isOpen()) {
      redis = Resp.connect(host, port);
    }
    redis.rpush(
        queue, Stream.generate(() -> pushed++ + ":" + seconds).limit(jobs).toArray(String[]::new));
  }

  /** How many jobs have been pushed, which is the id of the next. */
  int pushed() {
    return pushed;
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

  List<String> logs() {
    return runs.stream().map(Run::err).toList();
  }

  /** In Unix seconds. */
  double startedAt(int job) {
    return read(directory.resolve("journal"))
        .lines()
        .filter(line -> line.startsWith("start " + job + " "))
        .mapToDouble(line -> Double.parseDouble(line.split(" ")[2]))
        .findFirst()
        .orElseThrow();
  }

  void awaitStarted(int jobs) {
    await().atMost(PATIENCE).until(() -> journal("start").size() >= jobs);
  }

  void awaitEveryJobDoneOnce() {
    List<Integer> all = IntStream.range(0, pushed).boxed().toList();
    await().atMost(PATIENCE).untilAsserted(() -> assertThat(journal("done")).isEqualTo(all));
    assertThat(journal("start")).isEqualTo(all);
  }

  /** The pids of this stage's workers: session leaders that write to its state directories. */
  Set<Long> workers() {
    return ProcessHandle.allProcesses()
        .map(ProcessHandle::pid)
        .filter(this::writesHere)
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

  /** As the running manager of a single host lists them. Asking the jar would take seconds. */
  List<WorkerReport> listed(String state) throws IOException {
    return FileRequest.workers(new StateDirectory(directory.resolve(state)))
        .ask(PATIENCE, new SystemClock())
        .orElseThrow()
        .workers();
  }

  /** Gives a single host an order, as quickly. */
  void order(String state, UnaryOperator<Controls> change) {
    new FileControlStore(new StateDirectory(directory.resolve(state)), new WallClock(), event -> {})
        .update((controls, now) -> change.apply(controls));
  }

  Set<Long> awaitWorkers(int count) {
    return await().atMost(PATIENCE).until(this::workers, pids -> pids.size() == count);
  }

  /** Workers, their children and guards: all write to this stage's own directory, or name it. */
  Stream<Long> leftovers() {
    return ProcessHandle.allProcesses()
        .map(ProcessHandle::pid)
        .filter(pid -> writesHere(pid) || Proc.commandLine(pid).contains(directory + "/"));
  }

  private boolean writesHere(long pid) {
    String output = Proc.link(pid, "fd/1");
    return output.startsWith(directory + "/") && output.contains("/workers/");
  }

  static String read(Path file) {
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
