package dev.queueautoscale.formats.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.queueautoscale.application.summary.WorkloadSummary;

/** Writes and reads the parts of a workload's summary as one flat object. */
interface FlatWorkloads {
  @JsonUnwrapped
  WorkloadSummary.Identity identity();

  @JsonUnwrapped
  WorkloadSummary.Workers workers();

  @JsonUnwrapped
  WorkloadSummary.Sla sla();

  @JsonUnwrapped
  WorkloadSummary.Jobs jobs();

  @JsonUnwrapped
  WorkloadSummary.Counted counted();

  @JsonUnwrapped
  WorkloadSummary.Reasons reasons();

  @JsonUnwrapped
  WorkloadSummary.Conditions conditions();
}
