package dev.queueautoscale.bootstrap.stored;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.domain.checkpoint.Checkpoints;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.formats.json.UnreadableRecordException;
import dev.queueautoscale.formats.observation.ObservationReader;
import dev.queueautoscale.host.state.FileCheckpointStore;
import dev.queueautoscale.host.state.StateDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sizes from the checkpoints that release 0.1.0 stored. */
class OldCheckpointTest {
  private static final Path RELEASE = Path.of("src/test/resources/release-0.1.0");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final WorkloadSettings SETTINGS = Workloads.queue("jobs", 0, 4).settings();

  @Test
  void theRestOfARecordingIsSizedByTheOldJobTimeAgesAndRate() throws IOException {
    Checkpoint stored =
        new FileCheckpointStore(new StateDirectory(RELEASE.resolve("state")))
            .load("jobs")
            .orElseThrow();
    Optional<SizingState> state = Optional.of(Checkpoints.restore(stored));
    List<Sizer.Result> results = new ArrayList<>();
    try (InputStream in = Files.newInputStream(RELEASE.resolve("recording.jsonl"))) {
      ObservationReader reader =
          new ObservationReader(
              in,
              "recording",
              warning -> {
                throw new AssertionError(warning);
              });
      for (Optional<Observation> next = reader.next(); next.isPresent(); next = reader.next()) {
        if (next.get().at().isAfter(stored.at())) {
          Sizer.Result result = new Sizer(SETTINGS).size(state, next.get());
          state = result.state();
          results.add(result);
        }
      }
    }
    assertThat(results).hasSizeGreaterThan(15);

    Measurements first = results.get(0).state().orElseThrow().measured();
    assertThat(first.waiting().oldestAge(first.at())).isGreaterThan(ofSeconds(40));
    Checkpoint.Load load = stored.deadline().orElseThrow().smoothed();
    double oldRate =
        (load.busySeconds() / Seconds.of(first.jobTime().withRunning()) + load.growth())
            / load.seconds();
    assertThat(results.get(0).decision().arrivals().orElseThrow().observed())
        .isPositive()
        .isCloseTo(oldRate, withinPercentage(20));

    List<String> old = Files.readAllLines(RELEASE.resolve("decisions.jsonl"));
    for (int i = 0; i < results.size(); i++) {
      Duration jobTime = results.get(i).state().orElseThrow().measured().jobTime().withRunning();
      assertThat(old.get(old.size() - results.size() + i))
          .contains(
              " jobs of " + Seconds.text(jobTime),
              "\"target\":" + results.get(i).decision().target());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"history-deadline.json", "history-hybrid.json"})
  void everyPartThatSizingUsesSurvivesTheMigration(String name) throws Exception {
    String json = Files.readString(Path.of("src/test/resources/format-1", name));
    JsonNode old = JSON.readTree(json);
    SizingState state = Checkpoints.restore(StoredJson.read(json, Checkpoint.class));
    JsonNode now = JSON.readTree(StoredJson.write(state));
    for (JsonPointer field : StoredTrees.fields(old)) {
      boolean secondsOld =
          field
              .toString()
              .matches(
                  ".*/(step|still_seconds|rates/open|job_time/latest|job_time/owed|pickups|measured/inferred).*");
      if (old.at(field).isValueNode() && !secondsOld) {
        assertThat(now.at(field).asDouble()).as("%s", field).isEqualTo(old.at(field).asDouble());
        assertThat(now.at(field).getNodeType())
            .as("%s", field)
            .isEqualTo(old.at(field).getNodeType());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"history-deadline.json", "history-hybrid.json"})
  void whicheverFieldIsMissingTheWorkloadScales(String name) throws Exception {
    String json = Files.readString(Path.of("src/test/resources/format-1", name));
    for (String version :
        List.of(json, StoredJson.write(StoredJson.read(json, Checkpoint.class)))) {
      for (JsonPointer field : StoredTrees.fields(JSON.readTree(version))) {
        JsonNode tree = JSON.readTree(version);
        ((ObjectNode) tree.at(field.head())).remove(field.last().getMatchingProperty());
        assertThat(workersAfterStartingFrom(tree.toString())).as("without %s", field).isEqualTo(4);
      }
    }
  }

  private static int workersAfterStartingFrom(String checkpoint) {
    TestCluster cluster = TestCluster.singleHost(Workloads.queue("jobs", 0, 4));
    try {
      cluster.store.checkpoints.save("jobs", StoredJson.read(checkpoint, Checkpoint.class));
    } catch (UnreadableRecordException e) {
      // A store then has none to give.
    }
    cluster.clock.sleep(ofSeconds(30));
    TestHost host = cluster.host("a", 10);
    host.faultsExpected = true;
    host.start();
    cluster.source.flood("jobs");
    cluster.run(10);
    return cluster.running("jobs");
  }
}
