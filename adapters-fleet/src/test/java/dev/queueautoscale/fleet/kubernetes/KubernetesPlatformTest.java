package dev.queueautoscale.fleet.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.FleetState.Stage;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.host.launch.HostProgramRunner;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers that a real API server gives only in trouble. */
class KubernetesPlatformTest {
  private static final String SCALE = "{'metadata': {'resourceVersion': '7'}, 'spec': {}}";
  private static final String NO_ITEMS = "{'items': []}";

  private record Answer(int status, String body) {}

  private final Deque<Answer> answers = new ConcurrentLinkedDeque<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<String> tokens = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private Duration eachAnswerTakes = Duration.ZERO;
  private volatile Instant now = Instant.EPOCH;
  @TempDir private Path directory;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestMethod()
                  + " "
                  + exchange.getRequestURI()
                  + " "
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          tokens.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
          now = now.plus(eachAnswerTakes);
          Answer answer = answers.poll();
          exchange.getResponseHeaders().set("Retry-After", "7");
          exchange.sendResponseHeaders(answer == null ? 200 : answer.status(), 0);
          // With no answer left, the body never comes.
          if (answer != null) {
            exchange.getResponseBody().write(answer.body().replace('\'', '"').getBytes(UTF_8));
            exchange.close();
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void answer(int status, String... bodies) {
    Stream.of(bodies).forEach(body -> answers.add(new Answer(status, body)));
  }

  private Path kubeconfig(String user) throws IOException {
    return Files.writeString(
        directory.resolve("config"),
        """
        current-context: here
        contexts: [{name: here, context: {cluster: c, user: u, namespace: shop}}]
        clusters: [{name: c, cluster: {server: "http://127.0.0.1:%s/"}}]
        users: [{name: u, user: %s}]
        """
            .formatted(server.getAddress().getPort(), user));
  }

  private Platform platform(String user, Kind kind, Duration timeout) throws Exception {
    AccessSource source =
        AccessSource.find(Optional.of(kubeconfig(user)), Optional.empty(), Map.of());
    ApiServer api = new ApiServer(source, new HostProgramRunner(), () -> now, timeout);
    return new KubernetesPlatform(api, api.usualNamespace(), kind);
  }

  private Platform platform() throws Exception {
    return platform("{token: t}", Kind.DEPLOYMENT, ofSeconds(30));
  }

  private static String pod(String name, String owner, String metadata, String status) {
    return "{'metadata': {'name': '%s', 'labels': {'pod-template-hash': 'h'}, 'ownerReferences': [{'kind': 'ReplicaSet', 'name': '%s-h'}] %s}, 'status': %s}"
        .formatted(name, owner, metadata, status);
  }

  @Test
  void podsAreCountedByTheirOwnerAndStateOverSeveralPages() throws Exception {
    String ready = "{'phase': 'Running', 'conditions': [{'type': 'Ready', 'status': 'True'}]}";
    answer(
        200,
        "{'items': [{'metadata': {'name': 'jobs'}, 'spec': {'replicas': 3, 'selector': {'matchLabels': {'app': 'shop'}}}}]}",
        "{'metadata': {'continue': 'more'}, 'items': [%s, %s]}"
            .formatted(pod("up", "jobs", "", ready), pod("other", "jobs-two", "", ready)),
        "{'items': [%s, %s]}"
            .formatted(
                pod("going", "jobs", ", 'deletionTimestamp': 'soon'", ready),
                pod(
                    "stuck",
                    "jobs",
                    "",
                    "{'phase': 'Pending', 'containerStatuses': [{'state': {'waiting': {'reason': 'ErrImagePull'}}}]}")));

    FleetState state = platform().read(Set.of("jobs", "absent")).get("jobs");

    assertThat(
            List.of(state.size(), state.started(), state.ready().orElseThrow(), state.draining()))
        .containsExactly(3, 2, 1, 1);
    assertThat(state.members())
        .extracting(Member::stage)
        .containsExactly(Stage.READY, Stage.PENDING, Stage.PENDING);
    assertThat(state.obstacle().orElseThrow().text()).contains("ImagePullBackOff");
    assertThat(state.grace()).contains(ofSeconds(30));
    assertThat(requests.get(2))
        .contains("/namespaces/shop/pods", "app+in+%28shop%29", "continue=more");
  }

  @Test
  void aStatefulSetLosesItsHighestOrdinalFirst() throws Exception {
    answer(200, "{'items': [{'metadata': {'name': 'jobs'}, 'spec': {'replicas': 2}}]}", NO_ITEMS);

    FleetState state =
        platform("{}", Kind.STATEFULSET, ofSeconds(30)).read(Set.of("jobs")).get("jobs");

    assertThat(Collections.min(state.members(), Comparator.comparing(Member::turn)).name())
        .isEqualTo("jobs-1");
    assertThat(state.markable()).isFalse();
  }

  @Test
  void aConflictIsTriedAgainUnlessTheSizeHasChanged() throws Exception {
    answer(200, SCALE);
    answer(409, "{}");
    answer(200, SCALE, SCALE, "{'spec': {'replicas': 5}}");

    assertThat(platform().resize("jobs", 0, 2)).isTrue();
    assertThat(requests.get(3))
        .startsWith("PATCH")
        .contains("/deployments/jobs/scale", "\"resourceVersion\":\"7\"", "\"replicas\":2");
    assertThat(platform().resize("jobs", 2, 1)).isFalse();
    assertThat(requests).hasSize(5);
  }

  @Test
  void aSlowServerIsStillAskedToGrowButNotToShrink() throws Exception {
    eachAnswerTakes = ofSeconds(4);
    answer(200, SCALE, SCALE, "{'spec': {'replicas': 2}}");

    assertThat(platform().resize("jobs", 0, 2)).isTrue();
    assertThatThrownBy(() -> platform().resize("jobs", 2, 1)).hasMessageContaining("took over 3 s");
    assertThat(requests).filteredOn(request -> request.startsWith("PATCH")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{'waiting': {'reason': 'CrashLoopBackOff'}}|PENDING|true",
        "{'terminated': {'exitCode': 1}}|PENDING|true",
        "{'running': {'startedAt': '1970-01-01T00:59:55Z'}}|STARTED|true",
        "{'running': {'startedAt': '1970-01-01T00:58:00Z'}}|STARTED|false"
      })
  void aCrashLoopShowsAtEachOfItsStages(String container, Stage stage, boolean stuck)
      throws Exception {
    now = Instant.ofEpochSecond(3600);
    String status =
        "{'phase': 'Running', 'containerStatuses': [{'restartCount': 3, 'lastState': {'terminated': {'exitCode': 1}}, 'state': %s}]}"
            .formatted(container);
    answer(
        200,
        "{'items': [{'metadata': {'name': 'jobs'}, 'spec': {'replicas': 1}}]}",
        "{'items': [" + pod("pod", "jobs", "", status) + "]}");

    FleetState state = platform().read(Set.of("jobs")).get("jobs");

    assertThat(state.members().get(0).stage()).isEqualTo(stage);
    assertThat(state.obstacle().isPresent()).isEqualTo(stuck);
  }

  @ParameterizedTest
  @CsvSource({"a, false", "b, true"})
  void aStatefulSetWithADrainingPodIsInARolloutOnlyIfItHasANewRevision(
      String revision, boolean rollout) throws Exception {
    answer(
        200,
        "{'items': [{'metadata': {'name': 'jobs'}, 'status': {'replicas': 2, 'updatedReplicas': 1, 'currentRevision': 'a', 'updateRevision': '%s'}}]}"
            .formatted(revision),
        NO_ITEMS);

    FleetState state =
        platform("{}", Kind.STATEFULSET, ofSeconds(30)).read(Set.of("jobs")).get("jobs");

    assertThat(state.rollout().isPresent()).isEqualTo(rollout);
  }

  @Test
  void aChangeOfTheCurrentContextIsNotFollowed() throws Exception {
    Platform platform = platform();
    Path file = directory.resolve("config");
    Files.writeString(
        file, Files.readString(file).replace("current-context: here", "current-context: other"));
    answer(200, NO_ITEMS);

    assertThat(platform.read(Set.of("jobs"))).isEmpty();
    assertThat(tokens).containsExactly("Bearer t");
  }

  @Test
  void aRefusedMarkIsNotTriedAgainForAWhile() throws Exception {
    Platform platform = platform();
    answer(403, "{}");
    answer(200, "{'items': [{'metadata': {'name': 'jobs'}}]}", NO_ITEMS);

    platform.mark(Set.of("pod"), Set.of());

    assertThat(platform.read(Set.of("jobs")).get("jobs").markable()).isFalse();
  }

  @Test
  void eachFailureNamesItsCause() throws Exception {
    Platform platform = platform();
    answer(429, "{}");
    assertThatThrownBy(() -> platform.read(Set.of("jobs")))
        .isInstanceOfSatisfying(
            PlatformException.class, e -> assertThat(e.retryAfter()).isEqualTo(ofSeconds(7)));
    answer(401, "{}", "{}");
    assertThatThrownBy(() -> platform.read(Set.of("jobs")))
        .hasMessageContaining("may have expired");
    answer(200, "<html>", "{}");
    assertThatThrownBy(() -> platform.read(Set.of("jobs")))
        .hasMessageContaining("not that of a Kubernetes");
    assertThatThrownBy(() -> platform.read(Set.of("jobs")))
        .hasMessageContaining("not that of a Kubernetes");
    assertThatThrownBy(() -> platform("{}", Kind.DEPLOYMENT, ofMillis(300)).read(Set.of("jobs")))
        .hasMessageContaining("did not answer within");
  }

  @Test
  void aPluginIsRunAgainOnlyWhenItsTokenIsRefusedOrAboutToExpire() throws Exception {
    Files.writeString(
        directory.resolve("plugin"),
        """
        echo >>runs
        printf '{"status": {"token": "%s%s", "expirationTimestamp": "1970-01-01T01:00:00Z"}}' "$WORD" $(wc -l <runs)
        """);
    Platform platform =
        platform(
            "{exec: {command: sh, args: [plugin], env: [{name: WORD, value: t}]}}",
            Kind.DEPLOYMENT,
            ofSeconds(30));
    answer(200, NO_ITEMS);
    answer(401, "{}");
    answer(200, NO_ITEMS, NO_ITEMS);

    for (int minute : List.of(0, 10, 59)) {
      now = Instant.ofEpochSecond(60L * minute);
      platform.read(Set.of("jobs"));
    }

    assertThat(tokens).containsExactly("Bearer t1", "Bearer t1", "Bearer t2", "Bearer t3");
  }

  @Test
  void aTokenFileIsReadAgainAsItRotates() throws Exception {
    Files.writeString(directory.resolve("token"), "old\n");
    Platform platform = platform("{tokenFile: token}", Kind.DEPLOYMENT, ofSeconds(30));
    answer(200, NO_ITEMS, NO_ITEMS);
    platform.read(Set.of("jobs"));
    Files.writeString(directory.resolve("token"), "new\n");
    now = now.plusSeconds(61);
    platform.read(Set.of("jobs"));

    assertThat(tokens).containsExactly("Bearer old", "Bearer new");
  }

  @Test
  void kubeconfigsAreMergedAndComeBeforeAPodsAccount() throws Exception {
    Path first =
        Files.writeString(
            directory.resolve("first"),
            "\uFEFFcontexts:\r\n- {name: here, context: {cluster: c, namespace: mine}}\r\n");
    String files = directory.resolve("absent") + ":" + first + ":" + kubeconfig("{}");

    assertThat(
            AccessSource.find(
                    Optional.empty(),
                    Optional.empty(),
                    Map.of("KUBECONFIG", files, "KUBERNETES_SERVICE_HOST", "::1"))
                .read()
                .namespace())
        .isEqualTo("mine");
  }

  @Test
  void aPodsAccountIsReadFromItsMount() throws Exception {
    for (String file : List.of("token", "ca.crt", "namespace")) {
      Files.writeString(directory.resolve(file), "its " + file);
    }

    Access access = new ServiceAccount("::1", "6443", directory).read();

    assertThat(access.server()).hasToString("https://[::1]:6443");
    assertThat(access.credentials().token()).contains("its token");
    assertThat(
            AccessSource.find(
                Optional.empty(), Optional.empty(), Map.of("KUBERNETES_SERVICE_HOST", "::1")))
        .isEqualTo(new ServiceAccount("::1", "443", ServiceAccount.MOUNT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{token: hunter2|can't be read as YAML",
        "{username: a, password: hunter2}|username is not supported",
        "{client-key: gone}|can't be read"
      },
      quoteCharacter = '"')
  void aKubeconfigThatCannotBeUsedIsRefusedWithoutItsSecrets(String user, String problem) {
    assertThatThrownBy(() -> platform(user, Kind.DEPLOYMENT, ofSeconds(30)))
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hunter2");
  }
}
