package dev.queueautoscale.brokers.rabbitmq;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.brokers.testing.LocalRabbit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both views of a real broker, each test in a virtual host of its own. */
@Tag("frameworks")
class RabbitMqTest {
  private static final Consumers PLAIN =
      new Consumers(Unacknowledged.RUNNING, "delay_.*", Optional.empty());
  private static LocalRabbit rabbit;
  private static int vhosts;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    rabbit = new LocalRabbit(directory);
  }

  @AfterAll
  static void stop() {
    rabbit.close();
  }

  abstract static class AnyView extends QueueSourceContract {
    final String vhost = "shop" + vhosts++;
    String url;
    Channel channel;
    private Connection app;
    private QueueSource source;

    abstract Optional<String> managementUrl(boolean tls);

    @BeforeEach
    void connect() throws Exception {
      url = rabbit.vhost(vhost);
      ConnectionFactory factory = new ConnectionFactory();
      factory.setUri(url);
      app = factory.newConnection();
      channel = app.createChannel();
      channel.confirmSelect();
      declare("emails", Map.of());
      source = open(endpoint(url, false, Optional.empty()));
    }

    @AfterEach
    void disconnect() throws IOException {
      source.close();
      app.close();
    }

    RabbitEndpoint endpoint(String at, boolean tls, Optional<Path> caFile) {
      return RabbitUrl.parse(at)
          .with(Optional.empty(), caFile, managementUrl(tls).map(RabbitUrl::parseManagement));
    }

    /** The broker's statistics follow the real clock, so they are left out. */
    QueueSource open(RabbitEndpoint endpoint) {
      return endpoint.management().isPresent()
          ? new ManagementSource(endpoint, PLAIN, task -> {})
          : RabbitSources.open(endpoint, PLAIN);
    }

    void declare(String queue, Map<String, Object> arguments) throws IOException {
      channel.queueDeclare(queue, true, false, false, arguments);
    }

    void publish(String queue, int jobs) throws Exception {
      for (int i = 0; i < jobs; i++) {
        channel.basicPublish("", queue, null, new byte[1]);
      }
      channel.waitForConfirmsOrDie();
    }

    ReadResult readOnce(RabbitEndpoint endpoint) {
      try (QueueSource other = open(endpoint)) {
        return other.read(List.of("emails"), clock.now()).get("emails");
      }
    }

    String whyBlind(RabbitEndpoint endpoint) {
      return ((ReadResult.Blind) readOnce(endpoint)).reason();
    }

    @Override
    protected QueueSource source() {
      return source;
    }

    @Override
    protected void push(String queue, int jobs) throws Exception {
      declare(queue, Map.of());
      publish(queue, jobs);
    }

    @Override
    protected void take(String queue, int jobs) throws IOException {
      for (int i = 0; i < jobs; i++) {
        channel.basicGet(queue, true);
      }
    }

    @Override
    protected QueueSource unreachable() {
      String nobody = "127.0.0.1:" + Ports.free();
      return open(
          RabbitUrl.parse("amqp://" + nobody)
              .with(
                  Optional.empty(),
                  Optional.empty(),
                  managementUrl(false).map(any -> RabbitUrl.parseManagement("http://" + nobody))));
    }

    @Override
    protected boolean tellsAges() {
      return false;
    }

    @Override
    protected boolean showsTurnover() {
      return false;
    }

    @Test
    void readingCreatesNoQueueAndTouchesNoMessage() throws Exception {
      push("emails", 1);
      Map<String, ReadResult> results = source.read(List.of("emails", "typo"), clock.now());
      assertThat(((ReadResult.Seen) results.get("typo")).notices())
          .containsExactly(RabbitSources.MISSING);
      assertThat(channel.basicGet("emails", true).getEnvelope().isRedeliver()).isFalse();
      assertThatThrownBy(() -> channel.queueDeclarePassive("typo")).isInstanceOf(IOException.class);
    }

    @Test
    void aWrongVhostPasswordOrPermissionIsNamed() {
      rabbit.put("users/stranger", "{'password': 'hunter2', 'tags': 'management'}");
      assertThat(whyBlind(endpoint(rabbit.url("nowhere"), false, Optional.empty())))
          .contains("no vhost 'nowhere'");
      assertThat(whyBlind(endpoint(url.replace("s3cret", "hunter2"), false, Optional.empty())))
          .contains("refused the user 'app' or its password")
          .doesNotContain("hunter2");
      assertThat(
              whyBlind(
                  endpoint(
                      url.replaceFirst("app:.*@", "stranger:hunter2@"), false, Optional.empty())))
          .contains("'stranger' has no permission on the vhost");
    }

    @Test
    void aUserWhoMayTouchNothingIsEnough() throws Exception {
      push("emails", 2);
      rabbit.put("users/watcher", "{'password': 'pw', 'tags': 'management'}");
      rabbit.put("permissions/" + vhost + "/watcher", "{'configure': '', 'write': '', 'read': ''}");
      ReadResult result =
          readOnce(endpoint(url.replaceFirst("app:.*@", "watcher:pw@"), false, Optional.empty()));
      assertThat(((ReadResult.Seen) result).reading().backlog()).isEqualTo(2);
    }

    @Test
    void overTlsTheCertificateMustBeTrustedAndForThatHost() {
      String secure =
          url.replace("amqp:", "amqps:").replace(":" + rabbit.port, ":" + rabbit.tlsPort);
      Optional<Path> ca = Optional.of(rabbit.certificate());
      assertThat(readOnce(endpoint(secure, true, ca))).isInstanceOf(ReadResult.Seen.class);
      assertThat(whyBlind(endpoint(secure, true, Optional.empty())))
          .contains("certificate is not trusted");
      RabbitEndpoint misnamed =
          RabbitUrl.parse(secure.replace("127.0.0.1", "localhost"))
              .with(
                  Optional.empty(),
                  ca,
                  managementUrl(true)
                      .map(
                          api -> RabbitUrl.parseManagement(api.replace("127.0.0.1", "localhost"))));
      assertThat(whyBlind(misnamed)).contains("is for another host");
    }

    @Test
    void aQuorumQueueIsCountedAndItsLagOwnedUpTo() throws Exception {
      declare("quorum", Map.of("x-queue-type", "quorum"));
      publish("quorum", 3);
      await()
          .atMost(ofSeconds(60))
          .untilAsserted(() -> assertThat(read("quorum").backlog()).isEqualTo(3));
      assertThat(read("quorum").hints().lag().isPresent())
          .isEqualTo(managementUrl(false).isPresent());
      assertThat(read("emails").hints().lag()).isEmpty();
    }
  }

  @Nested
  class ByAmqp extends AnyView {
    @Override
    Optional<String> managementUrl(boolean tls) {
      return Optional.empty();
    }

    @Test
    void saysWhatItCannotSee() {
      assertThat(read("emails").inFlight()).isEmpty();
      assertThat(source().limitations()).singleElement().asString().contains("management_url");
    }

    @Test
    void missingQueuesDoNotSpoilTheCountsOfOthers() throws Exception {
      List<String> queues = IntStream.range(0, 40).mapToObj(i -> "q" + i).toList();
      for (int i = 0; i < queues.size(); i += 3) {
        push(queues.get(i), i);
      }
      Map<String, ReadResult> results = source().read(queues, clock.now());
      for (int i = 0; i < queues.size(); i++) {
        assertThat(((ReadResult.Seen) results.get("q" + i)).reading().backlog())
            .isEqualTo(i % 3 == 0 ? i : 0);
      }
    }
  }

  @Nested
  class ByTheManagementApi extends AnyView {
    @Override
    Optional<String> managementUrl(boolean tls) {
      return Optional.of(tls ? "https://127.0.0.1:" + rabbit.httpsPort : rabbit.managementUrl());
    }

    @Test
    void countsRunningJobsAtOnceAndDeliveriesInTime() throws Exception {
      push("emails", 5);
      channel.basicGet("emails", false);
      assertThat(read("emails").inFlight()).hasValue(1);
      try (QueueSource source =
          new ManagementSource(endpoint(url, false, Optional.empty()), PLAIN, Runnable::run)) {
        await()
            .atMost(ofSeconds(60))
            .until(
                () -> {
                  // The backlog is as long at each read.
                  take("emails", 1);
                  publish("emails", 1);
                  clock.sleep(ofSeconds(5));
                  ReadResult result = source.read(List.of("emails"), clock.now()).get("emails");
                  return ((ReadResult.Seen) result).reading().counters().departed().orElse(0) > 0;
                });
      }
    }

    @Test
    void aQueueThatWouldVanishKeepsAWorker() throws Exception {
      channel.queueDeclare("fleeting", false, false, true, Map.of());
      declare("expiring", Map.of("x-expires", 600_000));
      assertThat(
              Stream.of("fleeting", "expiring", "emails")
                  .map(queue -> read(queue).hints().wakeIn().isPresent()))
          .containsExactly(true, true, false);
    }

    @Test
    void aStreamIsNotTakenForABacklog() throws Exception {
      declare("log", Map.of("x-queue-type", "stream"));
      assertThat(source().read(List.of("log"), clock.now()).get("log"))
          .isInstanceOf(ReadResult.Blind.class);
    }

    @Test
    void aUserWithoutTheTagOrAnotherPathIsNamed() {
      rabbit.put("users/untagged", "{'password': 'pw', 'tags': ''}");
      assertThat(
              whyBlind(
                  endpoint(url.replaceFirst("app:.*@", "untagged:pw@"), false, Optional.empty())))
          .contains("give it the tag management");
      var elsewhere = Optional.of(RabbitUrl.parseManagement(rabbit.managementUrl() + "/other"));
      assertThat(whyBlind(RabbitUrl.parse(url).with(Optional.empty(), Optional.empty(), elsewhere)))
          .contains("check management_url");
    }

    @Test
    void discoveryLeavesHelpersDeadLettersAndOtherAppsAlone() throws Exception {
      channel.exchangeDeclare("orders", "direct");
      channel.exchangeDeclare("dlx", "fanout");
      declare("orders", Map.of("x-dead-letter-exchange", "dlx"));
      declare(
          "foreign", Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", "parked"));
      declare("retry", Map.of("x-message-ttl", 600_000, "x-dead-letter-exchange", "orders"));
      declare("delay_1", Map.of("x-dead-letter-exchange", "orders"));
      channel.queueDeclare("private", false, true, true, Map.of());
      push("dead", 1);
      push("parked", 1);
      channel.queueBind("orders", "orders", "orders");
      channel.queueBind("dead", "dlx", "");
      for (String queue : List.of("orders", "foreign", "retry", "delay_1", "private")) {
        publish(queue, 1);
      }
      assertThat(source().discover(List.of("*"), clock.now()).queues())
          .containsOnly("orders", "foreign");
      Consumers framework = new Consumers(Unacknowledged.HELD, "delay_.*", Optional.of("tasks"));
      try (QueueSource own =
          RabbitSources.open(endpoint(url, false, Optional.empty()), framework)) {
        assertThat(own.discover(List.of("*"), clock.now()).queues()).containsOnly("orders");
        assertThat(own.discover(List.of("f*"), clock.now()).queues()).containsOnly("foreign");
      }
    }
  }
}
