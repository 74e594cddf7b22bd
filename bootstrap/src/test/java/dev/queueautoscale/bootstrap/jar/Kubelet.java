package dev.queueautoscale.bootstrap.jar;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.event.DaemonThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for a node. It runs each pod whose label {@code app} names one of its queues as a real
 * Sidekiq, sends SIGTERM when the pod is deleted, and SIGKILL when its grace ends.
 */
final class Kubelet implements AutoCloseable {
  /** A pod's worker was sent SIGTERM. */
  record Stop(String queue, Instant at) {}

  final Map<String, Stop> terminated = new ConcurrentHashMap<>();

  final Map<String, Integer> mostPods = new ConcurrentHashMap<>();
  final Set<String> killed = ConcurrentHashMap.newKeySet();

  private final ControlPlane cluster;
  private final String redisUrl;
  private final Path directory;
  private final List<String> queues;
  private final Map<String, Process> workers = new ConcurrentHashMap<>();
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> loop;
  private volatile Map<String, Integer> pods = Map.of();

  /** Each queue's jobs are logged under {@code directory}, as {@link App} expects. */
  Kubelet(ControlPlane cluster, String redisUrl, Path directory, String... queues) {
    this.cluster = cluster;
    this.redisUrl = redisUrl;
    this.directory = directory;
    this.queues = List.of(queues);
    this.loop = thread.scheduleWithFixedDelay(this::sync, 0, 300, TimeUnit.MILLISECONDS);
  }

  /** Terminating ones included. */
  int pods(String queue) throws Exception {
    if (loop.isDone()) {
      loop.get();
    }
    return pods.getOrDefault(queue, 0);
  }

  private void sync() {
    try {
      Map<String, Integer> counted = new HashMap<>();
      for (JsonNode pod : cluster.call("GET", ControlPlane.PODS, "").path("items")) {
        String queue = pod.at("/metadata/labels/app").asText();
        if (queues.contains(queue)) {
          mostPods.merge(queue, counted.merge(queue, 1, Integer::sum), Math::max);
          sync(pod, queue);
        }
      }
      pods = counted;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void sync(JsonNode pod, String queue) throws IOException {
    String name = pod.at("/metadata/name").asText();
    String id = pod.at("/metadata/uid").asText();
    String deadline = pod.at("/metadata/deletionTimestamp").asText();
    Process worker = workers.get(id);
    if (deadline.isEmpty()) {
      if (worker == null) {
        start(pod, name, id, queue);
      }
    } else if (worker == null || !worker.isAlive()) {
      cluster.attempt(
          "DELETE",
          ControlPlane.PODS + "/" + name,
          "{'gracePeriodSeconds': 0, 'preconditions': {'uid': '" + id + "'}}");
    } else if (terminated.putIfAbsent(id, new Stop(queue, Instant.now())) == null) {
      worker.toHandle().destroy();
    } else if (Instant.now().isAfter(Instant.parse(deadline))) {
      killed.add(name);
      worker.toHandle().destroyForcibly();
    }
  }

  private void start(JsonNode pod, String name, String id, String queue) throws IOException {
    String path = ControlPlane.PODS + "/" + name;
    if (cluster
            .attempt(
                "POST",
                path + "/binding",
                "{'apiVersion': 'v1', 'kind': 'Binding', 'metadata': {'name': '"
                    + name
                    + "'}, 'target': {'name': 'node'}}")
            .statusCode()
        != 201) {
      return;
    }
    cluster.attempt(
        "PATCH",
        path + "/status",
        "{'status': {'phase': 'Running', 'conditions': [{'type': 'Ready', 'status': 'True'}]}}");
    List<String> command = new ArrayList<>();
    pod.at("/spec/containers/0/command").forEach(word -> command.add(word.asText()));
    ProcessBuilder builder =
        new ProcessBuilder(
                App.APPS.resolve("sidekiq/work").toString(),
                queue,
                "-c",
                command.get(command.indexOf("-c") + 1))
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve(name + ".log").toFile());
    // Sidekiq takes DYNO for its host's name, which in a pod is the pod's.
    builder
        .environment()
        .putAll(
            Map.of(
                "DYNO",
                name,
                "REDIS_URL",
                redisUrl,
                "JOB_LOG",
                directory.resolve("sidekiq-jobs").resolve(queue).toString()));
    workers.put(id, builder.start());
  }

  /** The share of a queue's finished jobs that waited no longer than this. */
  double onTime(String queue, double slaSeconds) {
    return Stage.read(directory.resolve("sidekiq-jobs").resolve(queue))
        .lines()
        .map(line -> line.split(" "))
        .mapToInt(
            job -> Double.parseDouble(job[2]) - Double.parseDouble(job[1]) <= slaSeconds ? 1 : 0)
        .average()
        .orElseThrow();
  }

  @Override
  public void close() {
    DaemonThreads.finish(thread, ControlPlane.PATIENCE);
    workers.values().forEach(worker -> worker.toHandle().destroyForcibly());
  }
}
