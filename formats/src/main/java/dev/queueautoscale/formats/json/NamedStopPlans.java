package dev.queueautoscale.formats.json;

import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Release 0.1.0 stored a worker's stop plan as one of three names, under {@code stop}. Such a
 * record is given the plan that its name stood for. A new record carries the nearest name beside
 * its plan, so that 0.1.0 can still adopt the worker after a rollback.
 */
final class NamedStopPlans {
  private static final String NAME = "stop";
  private static final String PLAN = "stop_plan";

  private static final StopPlan.Quiet SIDEKIQ =
      new StopPlan.Quiet(
          Signal.TSTP,
          "sidekiq .*\\[\\d+ of \\d+ busy]",
          "sidekiq .*\\[0 of \\d+ busy] stopping",
          ofSeconds(30),
          ofSeconds(30));
  private static final Map<String, StopPlan> PLANS =
      Map.of(
          "TERM", StopPlan.TERM,
          "TERM_THEN_HELPERS", StopPlan.TERM.minding(new StopPlan.Horses("worker-pool")),
          "QUIET_THEN_TERM", StopPlan.TERM.after(SIDEKIQ));

  private static final Pattern NAMED = Pattern.compile('"' + NAME + "\"\\s*:\\s*\"");

  private NamedStopPlans() {}

  /** False only for a record that has neither a name nor a plan. */
  static boolean mayConcern(String json) {
    return json.contains('"' + PLAN + '"') || NAMED.matcher(json).find();
  }

  static void addPlan(JsonNode record, ObjectMapper json) {
    StopPlan plan = PLANS.get(record.path(NAME).asText());
    if (plan != null && !record.has(PLAN)) {
      ((ObjectNode) record).set(PLAN, json.valueToTree(plan));
    }
  }

  static void addName(ObjectNode record) {
    JsonNode plan = record.path(PLAN);
    if (plan.path("quiet").isObject()) {
      record.put(NAME, "QUIET_THEN_TERM");
    } else if (plan.isObject()) {
      record.put(NAME, plan.path("horses").isObject() ? "TERM_THEN_HELPERS" : "TERM");
    }
  }
}
