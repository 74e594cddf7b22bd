package dev.queueautoscale.drivers.redislist;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.Heartbeat.Capabilities;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.cluster.Publication;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.coordination.RedisCoordinationStore;
import dev.queueautoscale.redis.coordination.RedisSampleStore;
import dev.queueautoscale.redis.source.RedisSource;
import dev.queueautoscale.redis.testing.LocalRedis;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queues and coordination on each kind of Redis, as real servers. */
class TopologyTest {
  @TempDir private Path directory;
  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private long sequence;

  @AfterEach
  void close() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  private <T extends AutoCloseable> T opened(T resource) {
    open.push(resource);
    return resource;
  }

  private LocalRedis server(String... arguments) {
    return opened(new LocalRedis(directory, arguments));
  }

  private QueueSource source(RedisEndpoint endpoint) {
    return opened(
        new RedisSource(endpoint, new ListLayout(ListLayout.Head.LEFT), InstantSource.system()));
  }

  private CoordinationStore store(RedisEndpoint endpoint) {
    return opened(new RedisCoordinationStore(endpoint, "shop", ClusterTiming.DEFAULT));
  }

  /** The backlog, or why it is unknown. */
  private static String backlogOf(QueueSource source, String queue) {
    ReadResult result = source.read(List.of(queue), Instant.now()).get(queue);
    return result instanceof ReadResult.Seen seen
        ? "backlog " + seen.reading().backlog()
        : ((ReadResult.Blind) result).reason();
  }

  private void assertCoordinates(CoordinationStore store) {
    ManagerInfo me =
        new ManagerInfo(
            new ManagerIdentity("a", "a", "seat", 1),
            "1",
            new Fingerprint(Map.of("main", "x"), ""));
    Heartbeat heartbeat =
        new Heartbeat(
            me,
            sequence++,
            false,
            true,
            HostCapacity.unmeasured(HostLimits.DEFAULT, 1),
            Optional.empty(),
            0,
            Map.of(),
            0,
            Set.of(),
            new Capabilities("", Optional.empty()),
            "");
    Lease lease =
        ((HeartbeatReply.Admitted) store.beat(heartbeat, new Lease("token"))).lease().orElseThrow();
    Map<String, Checkpoint> checkpoints =
        Map.of("one", Specimens.checkpoint(1), "two", Specimens.checkpoint(2));
    assertThat(
            store.publish(
                lease,
                new Publication(
                    sequence++, Optional.empty(), Specimens.overloaded().summary(), checkpoints)))
        .isTrue();
    assertThat(store.checkpoints(List.of("one", "two"))).isEqualTo(checkpoints);
  }

  @Test
  void aPasswordIsUsedAndAWrongOneIsNotEchoed() {
    int port = server("--requirepass", "hunter2").port;
    assertCoordinates(store(RedisUrl.parse("redis://:hunter2@127.0.0.1:" + port + "/3")));
    assertThat(backlogOf(source(RedisUrl.parse("redis://:hunter2@127.0.0.1:" + port)), "q"))
        .isEqualTo("backlog 0");
    assertThat(backlogOf(source(RedisUrl.parse("redis://:hunter3@127.0.0.1:" + port)), "q"))
        .contains("WRONGPASS")
        .doesNotContain("hunter");
  }

  @Test
  void aUserWhoMayOnlyReadQueuesAndWriteOurOwnKeysIsEnough() {
    LocalRedis redis =
        server(
            "--user",
            "reader",
            "on",
            ">pw",
            "~*",
            "+llen",
            "+lindex",
            "+lpos",
            "+eval",
            "+evalsha",
            "+@connection",
            "--user",
            "scaler",
            "on",
            ">pw",
            "~queue-autoscale:*",
            "+@read",
            "+@write",
            "+eval",
            "+evalsha",
            "+time",
            "+@connection");
    redis.client().rpush("q", "a", "b");
    QueueSource source = source(RedisUrl.parse("redis://reader:pw@127.0.0.1:" + redis.port));
    assertThat(List.of(backlogOf(source, "q"), backlogOf(source, "q"))).containsOnly("backlog 2");
    assertCoordinates(store(RedisUrl.parse("redis://scaler:pw@127.0.0.1:" + redis.port)));
  }

  @Test
  void tlsNeedsATrustedCertificateForTheRightName() throws Exception {
    makeCertificate();
    int port =
        server(
                "--port",
                "0",
                "--tls-port",
                "PORT",
                "--tls-cert-file",
                "cert.pem",
                "--tls-key-file",
                "key.pem",
                "--tls-auth-clients",
                "no")
            .port;
    RedisEndpoint.Access trusting =
        new RedisEndpoint.Access("", "", "", Optional.of(directory.resolve("cert.pem")));
    RedisEndpoint named = RedisUrl.parse("rediss://localhost:" + port);
    assertThat(backlogOf(source(named), "q")).contains("not trusted");
    assertThat(backlogOf(source(RedisUrl.parse("rediss://127.0.0.1:" + port).with(trusting)), "q"))
        .containsIgnoringCase("subject alternative");
    assertThat(backlogOf(source(named.with(trusting)), "q")).isEqualTo("backlog 0");
    assertCoordinates(store(named.with(trusting)));
    String byAddress = "rediss://127.0.0.1:" + port + "/0?ssl_cert_reqs=";
    assertThat(backlogOf(source(RedisUrl.parse(byAddress + "required")), "q"))
        .isNotEqualTo("backlog 0");
    for (String options :
        List.of(
            "CERT_NONE",
            "required&ssl_check_hostname=false&ssl_ca_certs=" + directory.resolve("cert.pem"))) {
      assertThat(backlogOf(source(RedisUrl.parse(byAddress + options)), "q"))
          .isEqualTo("backlog 0");
    }
  }

  private void makeCertificate() throws Exception {
    Path keys = directory.resolve("keys.p12");
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-alias",
            "redis",
            "-keyalg",
            "RSA",
            "-dname",
            "CN=test",
            "-ext",
            "san=dns:localhost",
            "-keystore",
            keys.toString(),
            "-storepass",
            "changeit")
        .start()
        .waitFor();
    KeyStore store = KeyStore.getInstance(keys.toFile(), "changeit".toCharArray());
    pem("cert.pem", "CERTIFICATE", store.getCertificate("redis").getEncoded());
    pem("key.pem", "PRIVATE KEY", store.getKey("redis", "changeit".toCharArray()).getEncoded());
  }

  private void pem(String file, String label, byte[] content) throws IOException {
    Files.writeString(
        directory.resolve(file),
        "-----BEGIN "
            + label
            + "-----\n"
            + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content)
            + "\n-----END "
            + label
            + "-----\n");
  }

  @Test
  void aServerThatNeverAnswersTimesOutAndIsUsedAgainOnceBack() {
    LocalRedis redis = server();
    redis.client().rpush("q", "a");
    QueueSource source = source(RedisUrl.parse(redis.url()));
    assertThat(backlogOf(source, "q")).isEqualTo("backlog 1");
    redis.signal("STOP");
    assertThat(List.of(backlogOf(source, "q"), backlogOf(source, "q")))
        .noneMatch(answer -> answer.startsWith("backlog"));
    redis.close();
    redis.start();
    assertThat(backlogOf(source, "q")).isEqualTo("backlog 0");
  }

  @Test
  void coordinationGoesOnInARedisThatIsFull() {
    LocalRedis redis = server();
    redis.client().rpush("q", "x".repeat(3 << 20));
    redis.client().configSet("maxmemory", "2mb");
    assertThatThrownBy(() -> redis.client().rpush("q", "more")).hasMessageContaining("OOM");
    assertCoordinates(store(RedisUrl.parse(redis.url())));
    QueueSource source = source(RedisUrl.parse(redis.url()));
    assertThat(backlogOf(source, "q")).isEqualTo("backlog 1");
  }

  @Test
  void aMasterThatSentinelHasReplacedIsLeftEvenIfItStillAnswers() throws IOException {
    LocalRedis old = server();
    LocalRedis next = server();
    next.client().rpush("q", "a");
    Files.writeString(
        directory.resolve("sentinel.conf"), "sentinel monitor main 127.0.0.1 " + old.port + " 1\n");
    LocalRedis sentinel = server("sentinel.conf", "--sentinel");
    QueueSource source =
        source(RedisUrl.parse("redis-sentinel://127.0.0.1:" + sentinel.port + "/main"));
    assertThat(backlogOf(source, "q")).isEqualTo("backlog 0");
    sentinel.close();
    Files.writeString(
        directory.resolve("sentinel.conf"),
        "sentinel monitor main 127.0.0.1 " + next.port + " 1\n");
    sentinel.start();
    await().atMost(ofSeconds(30)).until(() -> backlogOf(source, "q").equals("backlog 1"));
  }

  @Test
  void aNewMasterIsFoundThroughSentinel() throws IOException {
    LocalRedis master = server();
    LocalRedis replica = server("--replicaof", "127.0.0.1", String.valueOf(master.port));
    RedisCommands<String, String> replicaClient = replica.client();
    master.client().rpush("q", "a");
    await().until(() -> replicaClient.llen("q") == 1);
    Files.writeString(
        directory.resolve("sentinel.conf"),
        "requirepass watch\nsentinel monitor main 127.0.0.1 "
            + master.port
            + " 1\nsentinel down-after-milliseconds main 1000\nsentinel failover-timeout main 2000\nsentinel known-replica main 127.0.0.1 "
            + replica.port
            + "\n");
    RedisEndpoint endpoint =
        RedisUrl.parse(
                "redis-sentinel://127.0.0.1:"
                    + Ports.free()
                    + ",127.0.0.1:"
                    + server("sentinel.conf", "--sentinel").port
                    + "/main")
            .with(new RedisEndpoint.Access("", "", "watch", Optional.empty()));
    QueueSource source = source(endpoint);
    CoordinationStore store = store(endpoint);
    assertThat(backlogOf(source, "q")).isEqualTo("backlog 1");
    assertCoordinates(store);

    master.close();

    await().atMost(ofSeconds(40)).until(() -> backlogOf(source, "q").equals("backlog 1"));
    await().ignoreExceptions().untilAsserted(() -> assertCoordinates(store));
    assertThat(replica.client().info("replication")).contains("role:master");
  }

  @Test
  void queuesAndCoordinationSpanTheSlotsOfACluster() {
    List<LocalRedis> nodes = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      nodes.add(
          server(
              "--cluster-enabled",
              "yes",
              "--cluster-config-file",
              "nodes-PORT.conf",
              "--cluster-port",
              String.valueOf(Ports.free())));
    }
    List<RedisCommands<String, String>> clients = nodes.stream().map(LocalRedis::client).toList();
    clients.get(0).clusterAddSlots(IntStream.range(0, 8192).toArray());
    clients.get(1).clusterAddSlots(IntStream.range(8192, 16384).toArray());
    var meet =
        new CommandArgs<>(StringCodec.UTF8)
            .add("MEET")
            .add("127.0.0.1")
            .add(nodes.get(1).port)
            .add(clients.get(1).configGet("cluster-port").get("cluster-port"));
    clients.get(0).dispatch(CommandType.CLUSTER, new StatusOutput<>(StringCodec.UTF8), meet);
    await()
        .atMost(ofSeconds(30))
        .until(
            () ->
                clients.stream()
                    .allMatch(client -> client.clusterInfo().contains("cluster_state:ok")));
    // "b" hashes to slot 3300, and "a" to 15495.
    clients.get(0).rpush("b", "1");
    clients.get(1).rpush("a", "1", "2");

    RedisEndpoint endpoint = RedisUrl.parse("redis-cluster://127.0.0.1:" + nodes.get(0).port);
    Map<String, ReadResult> results = source(endpoint).read(List.of("a", "b"), Instant.now());
    assertThat(results.values()).allMatch(ReadResult.Seen.class::isInstance);
    assertThat(
            Stream.of("a", "b")
                .map(queue -> ((ReadResult.Seen) results.get(queue)).reading().backlog()))
        .containsExactly(2L, 1L);
    assertCoordinates(store(endpoint));
    Map<String, List<Duration>> samples =
        Map.of("a", List.of(ofSeconds(1)), "b", List.of(ofSeconds(2)));
    assertThat(
            opened(new RedisSampleStore(endpoint, "shop", "pickups"))
                .exchange(samples, ofMinutes(1)))
        .isEqualTo(samples);
  }
}
