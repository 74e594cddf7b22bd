package dev.queueautoscale.config.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConfigLoader;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.forecast.ForecastBlend;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.proc.Proc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plugins that are compiled here, and reach the loader only as jars. */
class PluginsTest {
  private static final String IMPORTS =
      """
      import com.google.inject.AbstractModule;
      import com.google.inject.multibindings.Multibinder;
      import dev.queueautoscale.application.api.*;
      import dev.queueautoscale.application.event.*;
      import dev.queueautoscale.application.source.*;
      import dev.queueautoscale.application.workload.*;
      import dev.queueautoscale.domain.forecast.*;
      import dev.queueautoscale.drivers.api.*;
      import dev.queueautoscale.keys.*;
      import jakarta.inject.Inject;
      import java.time.*;
      import java.util.*;
      """;

  /**
   * It throws in the place that a system property names, with its token in the message if it has
   * it.
   */
  private static final String PLUGIN =
      """
      public class Plugin extends AbstractModule {
        static final Key<String> TOKEN = Key.secret("token", "Read.");
        static final Key<String> SPARE = Key.secret("spare_url", "Never read.");
        static String token = "";
        static boolean at(String place) {
          return place.equals(System.getProperty("plugin.fault"));
        }
        static <T> T fails(String place, T value) {
          if (at(place)) throw new AssertionError("boom " + token);
          if (at(place + "-exception")) throw new IllegalStateException("boom " + token);
          while (at(place + "-hang")) java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
          return at(place + "-null") ? null : value;
        }
        public Plugin() { fails("module", 0); }
        protected void configure() {
          fails("configure", 0);
          Multibinder.newSetBinder(binder(), Driver.class).addBinding().to(Broker.class);
          bind(Eager.class).asEagerSingleton();
        }
        public static class Eager {
          @Inject Eager(ClusterApi api) {}
        }
        public static class Listener implements EventSink {
          @Inject Listener(Eager eager) { fails("listener", 0); }
          public void accept(Event event) {}
        }
        public static class Policy implements ForecastPolicy {
          public double minRSquared() { return 0; }
          public double forecastWeight() { return fails("weight", 1.0); }
        }
        public static class Broker implements Driver {
          public Broker() { fails("driver", 0); }
          public String name() { return at("twin") ? "Sidekiq" : fails("name", "broker"); }
          public List<Key<?>> keys() { return at("keys-gap") ? Arrays.asList(TOKEN, null) : fails("keys", List.of(TOKEN, SPARE)); }
          public Optional<Connection> connection(Section block, DriverContext context) {
            token = block.get(TOKEN, "");
            return fails("connection", at("silent") ? Optional.empty() : Optional.of(new Store()));
          }
          public WorkerType workers() { return fails("workers", new Workers()); }
        }
        static class Workers implements WorkerType {
          public int concurrency(dev.queueautoscale.drivers.api.WorkerApp app) { return fails("concurrency", 4); }
          public Duration sleep(Flags command) { return Duration.ofSeconds(at("sleep") ? -1 : 0); }
          public List<String> expand(List<String> command, List<String> queues) {
            return fails("expand", at("empty") ? List.of() : command);
          }
          public StopPlan stopPlan() { return at("plan") ? StopPlan.TERM.by(null) : StopPlan.TERM; }
          public void check(CommandCheck check) { fails("check", 0); }
        }
        static class Store implements Connection, QueueSource {
          public String location() { return fails("location", "broker/" + token); }
          public QueueSource open() { return fails("open", this); }
          public Map<String, ReadResult> read(List<String> queues, Instant now) {
            return fails("read", at("mute") ? Map.of() : Map.of("a", new ReadResult.Blind("refused " + token)));
          }
          public void close() { fails("close", 0); }
        }
      }
      """;

  private static final String CONFIG =
      """
      app: shop
      state_dir: .
      plugins_dir: .
      listeners: [Plugin$Listener]
      connections:
        main: {driver: broker, token: hunter2, spare_url: "amqp://app:s3cret@host", command: [sh]}
      queues: {a: {forecast: {policy: Plugin$Policy}}}
      """;

  @TempDir private static Path directory;

  @BeforeAll
  static void buildJar() throws IOException {
    Path classes =
        Files.createDirectories(directory.resolve("classes/META-INF/services"))
            .getParent()
            .getParent();
    Files.writeString(classes.resolve("META-INF/services/com.google.inject.Module"), "Plugin");
    Path source = Files.writeString(directory.resolve("Plugin.java"), IMPORTS + PLUGIN);
    run(
        "javac",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes.toString(),
        source.toString());
    run(
        "jar",
        "--create",
        "--file",
        directory.resolve("plugin.jar").toString(),
        "-C",
        classes.toString(),
        ".");
    Files.writeString(directory.resolve("c.yaml"), CONFIG);
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private static Config load(String fault) {
    System.setProperty("plugin.fault", fault);
    return new ConfigLoader(directory.resolve("c.yaml"), Map.of()).whole();
  }

  @AfterEach
  void theJarIsClosedAgain() throws IOException {
    System.clearProperty("plugin.fault");
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      assertThat(
              descriptors.map(
                  each -> Proc.link(ProcessHandle.current().pid(), "fd/" + each.getFileName())))
          .noneMatch(file -> file.endsWith("plugin.jar"));
    }
  }

  @Test
  void aDriverBringsItsWorkersAndEveryKeyDeclaredSecretIsMasked() {
    try (Config config = load("")) {
      assertThat(config.catalog().configured().get(0).settings().workers().concurrency())
          .isEqualTo(4);
      assertThat(config.secrets().mask("hunter2 s3cret")).isEqualTo("*** ***");
      assertThat(config.connections().get("main").store().description()).isEqualTo("broker/***");
      assertThat(config.listeners(Plugins.noCluster())).hasSize(1);
    }
  }

  @Test
  void aPluginsConnectionIsNeverKeptPastItsClasses() {
    try (Config first = load("");
        Config second = load("")) {
      assertThat(first.connections()).isNotEqualTo(second.connections());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "module | c.yaml:3: plugins_dir | boom",
        "configure | c.yaml:3: plugins_dir | boom",
        "configure-exception | c.yaml:3: plugins_dir | boom",
        "driver | c.yaml:3: plugins_dir | boom",
        "name | c.yaml:3: plugins_dir | Plugin$Broker.name failed",
        "name-null | c.yaml:3: plugins_dir | returned null",
        "twin | c.yaml:3: plugins_dir | a second driver named 'sidekiq', Plugin$Broker",
        "keys | c.yaml:6: connections.main.driver | Plugin$Broker.keys failed",
        "keys-gap | c.yaml:6: connections.main.driver | a null item",
        "connection | c.yaml:6: connections.main.driver | boom ***",
        "location | c.yaml:6: connections.main.driver | boom ***",
        "silent | c.yaml:6: connections.main | gave no reason",
        "workers | c.yaml:3: plugins_dir | Plugin$Broker.workers failed",
        "concurrency | c.yaml:3: plugins_dir | boom ***",
        "sleep | c.yaml:7: queues.a.workers.sleep_seconds | must be 0 or more",
        "expand | c.yaml:3: plugins_dir | Plugin$Workers.expand failed",
        "plan | c.yaml:3: plugins_dir | Plugin$Workers.stopPlan failed",
        "empty | c.yaml:6: connections.main.command | must name a program",
        "check | c.yaml:3: plugins_dir | boom ***",
        "weight | c.yaml:3: plugins_dir | Plugin$Policy.forecastWeight failed",
        "listener | listeners (Plugin$Listener) | boom ***"
      })
  void whateverGoesWrongAtLoadIsAConfigError(String fault, String where, String what) {
    assertThatThrownBy(
            () -> {
              try (Config config = load(fault)) {
                config.listeners(Plugins.noCluster());
              }
            })
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(where, what)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "'', refused ***",
    "close, refused ***",
    "open, boom ***",
    "read, boom ***",
    "read-null, returned null",
    "mute, gave no answer"
  })
  void whateverGoesWrongInASourceIsBlindnessWithoutSecrets(String fault, String reason) {
    try (Config config = load(fault);
        QueueSource source = config.connections().get("main").open()) {
      assertThat(((ReadResult.Blind) source.read(List.of("a"), Instant.EPOCH).get("a")).reason())
          .contains(reason)
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aPolicyThatHangsCostsTheForecastUntilItAnswersAgain() {
    try (Config config = load("")) {
      ForecastSettings settings = config.catalog().configured().get(0).settings().forecast();
      Supplier<String> source =
          () ->
              ForecastBlend.apply(new ArrivalEstimate(2, 1, "seen"), List.of(), settings).source();
      System.setProperty("plugin.fault", "weight-hang");
      // Were each of these to wait for it, the test would take half an hour.
      for (int tick = 0; tick < 1000; tick++) {
        assertThat(source.get()).contains("the forecast failed", "TimeoutException");
      }
      System.clearProperty("plugin.fault");
      assertTimeoutPreemptively(
          Duration.ofSeconds(30), () -> Stream.generate(source).anyMatch("seen"::equals));
    }
  }

  @Test
  void aSourceThatHangsAsItIsClosedIsLetGo() {
    try (Config config = load("close-hang")) {
      QueueSource source = config.connections().get("main").open();
      source.read(List.of("a"), Instant.EPOCH);
      assertThat(CompletableFuture.runAsync(source::close)).succeedsWithin(Duration.ofSeconds(30));
    }
  }
}
