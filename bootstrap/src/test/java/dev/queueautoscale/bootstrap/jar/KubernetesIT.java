package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.fleet.kubernetes.AccessSource;
import dev.queueautoscale.fleet.kubernetes.ApiServer;
import dev.queueautoscale.fleet.kubernetes.Kind;
import dev.queueautoscale.fleet.kubernetes.KubernetesPlatform;
import dev.queueautoscale.host.launch.HostProgramRunner;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example's manifests and config, on a real control plane with real Sidekiq processes. */
@Tag("frameworks")
class KubernetesIT {
  private static final int GRACE_SECONDS = 5;

  /** Beyond Sidekiq's own 25 s too. */
  private static final int LONG_JOB_SECONDS = 45;

  @TempDir private Path directory;

  @Test
  void aBurstGoesFromNoPodsBackToNoneAndAJobLongerThanTheGraceSurvives() throws Exception {
    try (ControlPlane cluster = new ControlPlane(directory);
        LocalRedis redis = new LocalRedis(directory);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      cluster.start();
      App app = new App("sidekiq", redis.url(), directory);
      JsonNode configMap =
          cluster.apply(Files.readString(ControlPlane.EXAMPLE.resolve("manager.yaml"))).get(0);
      stage.write(configMap.at("/data/queue-autoscale.yaml").asText());
      cluster.apply(
          Files.readString(ControlPlane.EXAMPLE.resolve("worker.yaml"))
              .replace("Seconds: 30", "Seconds: " + GRACE_SECONDS));
      cluster.scale("deployments/emails", 0);

      try (Kubelet kubelet = new Kubelet(cluster, redis.url(), directory, "emails")) {
        Path account = cluster.kubeconfigOfAccount("queue-autoscale");
        Stage.Run manager = start(stage, redis, account, "run").logs("listening on");
        App.finished(app.produce("emails", 1, LONG_JOB_SECONDS, 0));
        App.finished(app.produce("emails", 100, 2, 0));
        ConditionFactory patiently =
            await().atMost(ControlPlane.PATIENCE).pollInterval(ofMillis(300));
        // The checks would take the CPU from workers that are booting.
        patiently.until(() -> app.started("emails").size() >= 101);

        assertThat(start(stage, redis, account, "check").finished().out())
            .contains("its grace is 5 s, and the worker's own 25 s");
        Stage.Run refused = start(stage, redis, cluster.kubeconfigOfAccount("default"), "check");
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.out())
            .contains("may not patch deployments/scale in default", "may not list pods");
        assertThat(manager.get("/api/workloads/emails", "a-token-for-the-test"))
            .contains("\"desired_workers\"");
        assertClientCertificatesWork(cluster);

        patiently.until(() -> app.done("emails").size() == 101 && kubelet.pods("emails") == 0);
        app.assertEachJobRanOnce("emails");
        assertThat(kubelet.onTime("emails", 30)).as(manager::err).isGreaterThanOrEqualTo(0.95);
        assertThat(kubelet.mostPods.get("emails")).isBetween(2, 4);
        assertThat(cluster.replicas("deployments/emails")).isZero();
      }
    }
  }

  private Stage.Run start(Stage stage, LocalRedis redis, Path kubeconfig, String command)
      throws IOException {
    return stage.startThrough(
        ControlPlane.OUTSIDE_ANY_POD,
        Map.of(
            "KUBECONFIG",
            kubeconfig.toString(),
            "REDIS_URL",
            redis.url(),
            "STATE_DIR",
            directory.resolve("state").toString(),
            "LISTEN",
            "127.0.0.1:0",
            "TOKEN",
            "a-token-for-the-test"),
        command);
  }

  private static void assertClientCertificatesWork(ControlPlane cluster) throws Exception {
    for (String form : List.of("rsa", "ec", "pkcs8")) {
      Path file =
          cluster.kubeconfig(
              form, "{client-certificate: %s.crt, client-key: %1$s.key}".formatted(form));
      ApiServer api =
          new ApiServer(
              AccessSource.find(Optional.of(file), Optional.empty(), Map.of()),
              new HostProgramRunner());
      assertThat(new KubernetesPlatform(api, "default", Kind.DEPLOYMENT).read(Set.of("emails")))
          .as(form)
          .containsKey("emails");
    }
  }
}
