package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes the figures of docs/fleets.md. */
@Tag("frameworks")
class KubernetesRun {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final ConditionFactory PATIENTLY =
      await().atMost(ControlPlane.PATIENCE).pollInterval(ofMillis(300));
  private static final int MAX = 4;
  private static final int SLA_SECONDS = 30;

  private static final String ROLE =
      """
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: queue-autoscale}
      rules:
        - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [list]}
        - {apiGroups: [apps], resources: [deployments/scale, statefulsets/scale], verbs: [get, patch]}
        - {apiGroups: [""], resources: [pods], verbs: [list, patch]}
      """;

  @TempDir private static Path shared;
  private static ControlPlane cluster;
  private static Path account;

  @TempDir private Path directory;
  private LocalRedis redis;
  private Stage stage;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = new ControlPlane(shared);
    cluster.start();
    cluster.apply(Files.readString(ControlPlane.EXAMPLE.resolve("manager.yaml")));
    cluster.apply(ROLE);
    account = cluster.kubeconfigOfAccount("queue-autoscale");
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @BeforeEach
  void open() {
    redis = new LocalRedis(directory);
    stage = new Stage(directory, "127.0.0.1", redis.port);
  }

  @AfterEach
  void close() {
    stage.close();
    redis.close();
  }

  private static String workers(String kind, String name, int replicas) {
    return """
        apiVersion: apps/v1
        kind: %s
        metadata: {name: %s}
        spec:
          replicas: %s
          %s
          selector: {matchLabels: {app: %2$s}}
          template:
            metadata: {labels: {app: %2$s}}
            spec:
              terminationGracePeriodSeconds: 5
              containers: [{name: worker, image: shop, command: [sidekiq, -c, "2"]}]
        """
        .formatted(
            kind,
            name,
            replicas,
            kind.equals("StatefulSet") ? "podManagementPolicy: Parallel" : "");
  }

  private Stage.Run run(String queues) throws IOException {
    stage.write(
        """
        app: shop
        state_dir: state
        connections: {main: {driver: sidekiq, url: "%s", fleet: {kubernetes: "deployment/{queue}", kubeconfig: %s}}}
        sla_defaults: {sla: {target_seconds: %s}, workers: {min: 0, max: %s, concurrency: 2}}
        queues: {%s}
        http: {listen: "127.0.0.1:0"}
        """
            .formatted(redis.url(), account, SLA_SECONDS, MAX, queues));
    return stage.startThrough(
        ControlPlane.OUTSIDE_ANY_POD,
        Map.of(),
        "run",
        "--log-format",
        "json",
        "--record",
        directory.resolve("record").toString());
  }

  @Test
  void bursts() throws Exception {
    cluster.apply(
        workers("Deployment", "emails", 0) + "---\n" + workers("StatefulSet", "ordered", 0));
    App app = new App("sidekiq", redis.url(), directory);
    List<String> queues = List.of("emails", "ordered");
    try (Kubelet kubelet = new Kubelet(cluster, redis.url(), directory, "emails", "ordered")) {
      Stage.Run manager =
          run(
              "emails: {}, ordered: {fleet: {kubernetes: statefulset/ordered, kubeconfig: "
                  + account
                  + "}}, absent: {}");
      manager.logs("there is none of that name");
      for (int longJob : List.of(70, 1, 40)) {
        for (String queue : queues) {
          App.finished(app.produce(queue, 100, 1, 0));
          App.finished(app.produce(queue, 1, longJob, 0));
        }
        for (String queue : queues) {
          awaitRest(app, kubelet, queue);
        }
      }

      System.out.println(
          "ms from a decision to SIGTERM: "
              + delays(manager, kubelet)
              + "; killed: "
              + kubelet.killed);
      report(manager, app, kubelet, queues, SLA_SECONDS, MAX);
    }
  }

  private static List<Long> delays(Stage.Run manager, Kubelet kubelet) throws IOException {
    Map<String, NavigableSet<Instant>> decisions = new HashMap<>();
    for (String line : manager.err().lines().filter(each -> each.contains(" -> ")).toList()) {
      JsonNode entry = JSON.readTree(line);
      decisions
          .computeIfAbsent(entry.path("workload").asText(), any -> new TreeSet<>())
          .add(Instant.parse(entry.path("time").asText()));
    }
    return kubelet.terminated.values().stream()
        .map(
            stop ->
                Duration.between(decisions.get(stop.queue()).floor(stop.at()), stop.at())
                    .toMillis())
        .sorted()
        .toList();
  }

  /** The follower has a delay of 30 s, and removes any pod. */
  @Test
  void advice() throws Exception {
    List<String> queues = List.of("assumed", "counted");
    cluster.apply(
        queues.stream().map(name -> workers("Deployment", name, 0)).collect(joining("---\n")));
    App app = new App("sidekiq", redis.url(), directory);
    String common = "sla: {target_seconds: 90}, workers: {max: 8}";
    Stage.Run manager =
        run(
            "assumed: {fleet: advise, %s}, counted: {fleet: {advise: true, kubernetes: deployment/counted, kubeconfig: %s}, %1$s}"
                .formatted(common, account));
    ScheduledExecutorService follower = Executors.newSingleThreadScheduledExecutor();
    try (Kubelet kubelet = new Kubelet(cluster, redis.url(), directory, "assumed", "counted")) {
      for (String queue : queues) {
        PATIENTLY.ignoreExceptions().until(() -> desired(manager, queue) == 0);
        follow(manager, queue, follower);
      }
      // Jobs of 2 s, at about one, four and one a second.
      for (double[] phase : new double[][] {{60, 2}, {360, 0.5}, {60, 2}}) {
        List<Process> producers = new ArrayList<>();
        for (String queue : queues) {
          producers.add(app.produce(queue, (int) phase[0], 2, phase[1]));
        }
        for (Process producer : producers) {
          App.finished(producer);
        }
      }
      for (String queue : queues) {
        awaitRest(app, kubelet, queue);
      }
      report(manager, app, kubelet, queues, 90, 8);
    } finally {
      follower.shutdownNow();
    }
  }

  private static int desired(Stage.Run manager, String queue) throws IOException {
    return JSON.readTree(manager.get("/api/workloads/" + queue, ""))
        .required("desired_workers")
        .asInt();
  }

  private static void follow(Stage.Run manager, String queue, ScheduledExecutorService follower) {
    AtomicInteger last = new AtomicInteger();
    Callable<Object> ask =
        () -> {
          int count = desired(manager, queue);
          Callable<Object> scale =
              () -> {
                cluster.scale("deployments/" + queue, count);
                return count;
              };
          return last.getAndSet(count) == count
              ? count
              : follower.schedule(scale, 30, TimeUnit.SECONDS);
        };
    follower.scheduleAtFixedRate(() -> follower.submit(ask), 0, 1, TimeUnit.SECONDS);
  }

  private static void awaitRest(App app, Kubelet kubelet, String queue) {
    PATIENTLY.until(() -> app.done(queue).size() == app.produced(queue));
    // A pool that is slow to boot is also slow to be probed down.
    PATIENTLY.atMost(ofMinutes(15)).until(() -> kubelet.pods(queue) == 0);
  }

  private static void report(
      Stage.Run manager, App app, Kubelet kubelet, List<String> queues, int sla, int max) {
    System.out.println(manager.err());
    for (String queue : queues) {
      System.out.printf(
          "%s: %s jobs, %.1f%% on time, at most %s pods%n",
          queue,
          app.produced(queue),
          100 * kubelet.onTime(queue, sla),
          kubelet.mostPods.get(queue));
    }
    for (String queue : queues) {
      app.assertEachJobRanOnce(queue);
      assertThat(kubelet.onTime(queue, sla)).isGreaterThanOrEqualTo(0.95);
      assertThat(kubelet.mostPods.get(queue)).isLessThanOrEqualTo(max);
    }
  }

  /** No kubelet readies the new pods, so the rollout stays where it is. */
  @Test
  void aRollout() throws Exception {
    cluster.apply(workers("Deployment", "rolling", 2));
    PATIENTLY.until(() -> podsOf("rolling") == 2);
    cluster.apply(workers("Deployment", "rolling", 2).replace("image: shop", "image: shop2"));
    PATIENTLY.until(() -> podsOf("rolling") == 3);

    run("rolling: {workers: {min: 4}}").logs("a rollout takes the rest of workers.max");
    PATIENTLY.until(() -> podsOf("rolling") == MAX);
    stage.start("pause", "rolling").finished();
    PATIENTLY.until(
        () ->
            stage.start("explain", "rolling").finished().out().contains("a rollout is under way"));

    assertThat(cluster.replicas("deployments/rolling")).isEqualTo(3);
    assertThat(podsOf("rolling")).isEqualTo(MAX);
  }

  private static int podsOf(String name) throws IOException {
    return cluster
        .call("GET", ControlPlane.PODS + "?labelSelector=app%3D" + name, "")
        .path("items")
        .size();
  }

  @Test
  void aQuotaAndARival() throws Exception {
    cluster.apply(workers("Deployment", "rivalled", 0));
    Stage.Run manager = run("rivalled: {workers: {min: 2}}");
    for (int write = 0; write < 3; write++) {
      PATIENTLY.until(() -> cluster.replicas("deployments/rivalled") == 2);
      cluster.scale("deployments/rivalled", 0);
    }
    manager.logs("a size that we did not set").signal("TERM").finished();
    assertThat(cluster.replicas("deployments/rivalled")).isZero();

    cluster.apply(
        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: {hard: {pods: \"0\"}}}");
    String quota = "/api/v1/namespaces/default/resourcequotas/few";
    try {
      PATIENTLY.until(() -> cluster.call("GET", quota, "").at("/status/used").has("pods"));
      cluster.apply(workers("Deployment", "refused", 1));
      PATIENTLY.until(
          () ->
              cluster
                  .call("GET", "/apis/apps/v1/namespaces/default/deployments/refused", "")
                  .toString()
                  .contains("ReplicaFailure"));
      run("refused: {workers: {min: 3}}").logs("exceeded quota: few").signal("TERM").finished();
      assertThat(cluster.replicas("deployments/refused")).isEqualTo(1);
    } finally {
      cluster.call("DELETE", quota, "");
    }
  }

  @Test
  void twoHundredDeploymentsAtRest() throws Exception {
    List<String> names = IntStream.range(0, 200).mapToObj(number -> "queue-" + number).toList();
    cluster.apply(
        names.stream().map(name -> workers("Deployment", name, 0)).collect(joining("---\n")));
    Stage.Run manager = run(names.stream().map(name -> name + ": {}").collect(joining(", ")));
    PATIENTLY.until(() -> ticks().size() > 20);

    long requests = cluster.requestsOfAccounts();
    int first = ticks().size();
    Duration cpu = manager.process().info().totalCpuDuration().orElseThrow();
    await()
        .atMost(ControlPlane.PATIENCE)
        .pollInterval(ofSeconds(5))
        .until(() -> ticks().size() >= first + 60);
    List<Double> ticks = ticks().stream().skip(first - 1L).toList();
    double seconds = ticks.get(ticks.size() - 1) - ticks.get(0);
    double rate = (cluster.requestsOfAccounts() - requests) / seconds;

    System.out.printf(
        "200 Deployments: a tick each %.3f s, %.2f requests a second, %.1f%% of a core, %s%n",
        seconds / (ticks.size() - 1),
        rate,
        manager.process().info().totalCpuDuration().orElseThrow().minus(cpu).toMillis()
            / seconds
            / 10,
        Files.readAllLines(Path.of("/proc", String.valueOf(manager.process().pid()), "status"))
            .stream()
            .filter(line -> line.startsWith("VmRSS"))
            .toList());
    assertThat(rate).isPositive().isLessThanOrEqualTo(5);
    assertThat(manager.err()).doesNotContain("can't be");
  }

  private List<Double> ticks() throws IOException {
    List<Double> times = new ArrayList<>();
    for (String line :
        Stage.read(directory.resolve("record"))
            .lines()
            .filter(each -> each.contains("\"queue-0\"") && each.endsWith("}"))
            .toList()) {
      times.add(JSON.readTree(line).path("at").asDouble());
    }
    return times;
  }
}
