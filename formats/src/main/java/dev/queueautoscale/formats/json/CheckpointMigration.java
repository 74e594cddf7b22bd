package dev.queueautoscale.formats.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.util.Map;

/** Brings a stored checkpoint up to the current version. Version 1 has no number. */
final class CheckpointMigration {
  /** Where version 1 has each field of version 2. */
  private static final Map<String, String> FROM_VERSION_ONE =
      Map.of(
          "at",
          "/measured/at",
          "reading",
          "/measured/latest",
          "waiting",
          "/measured/waiting/cohorts",
          "stray_jobs",
          "/measured/unowned/jobs",
          "pool",
          "/measured/boots",
          "boot",
          "/measured/spawn",
          "timed_jobs",
          "/measured/job_time/timed",
          "inferred_jobs",
          "/measured/job_time/inferred",
          "last_minute",
          "/measured/recent/steps");

  private CheckpointMigration() {}

  static void apply(ObjectNode checkpoint) throws UnreadableRecordException {
    int version = checkpoint.path("version").asInt(1);
    if (version > Checkpoint.VERSION) {
      throw new UnreadableRecordException(true);
    }
    if (version == 1) {
      copy(checkpoint.put("version", 2), FROM_VERSION_ONE);
      copy(
          checkpoint.path("deadline"),
          Map.of(
              "smoothed",
              "/rates/smoothed",
              "points",
              "/rates/points",
              "held",
              "/held/peaks",
              "cycles",
              "/prewarming/rhythms"));
      checkpoint
          .at("/deadline/cycles")
          .forEach(cycle -> copy(cycle, Map.of("trusted_share", "/trust/share")));
      copy(
          checkpoint.path("hybrid"),
          Map.of(
              "backlogs",
              "/window/snapshots",
              "changed_at",
              "/last_change/at",
              "changed_up",
              "/last_change/up"));
    }
  }

  private static void copy(JsonNode node, Map<String, String> sources) {
    if (node instanceof ObjectNode object) {
      sources.forEach(
          (field, source) ->
              object.set(field, object.at(source).isMissingNode() ? null : object.at(source)));
    }
  }
}
