package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Observation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Optional;

/** A decision as {@code replay} prints it. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
record DecisionLine(
    Instant at,
    String queue,
    int workers,
    int target,
    String reason,
    String arrivalRateSource,
    Optional<BigDecimal> arrivalRate,
    Optional<BigDecimal> confidence) {
  static DecisionLine of(Observation seen, Decision decision) {
    return new DecisionLine(
        seen.at(),
        seen.workload(),
        seen.workers().running(),
        decision.target(),
        decision.reason(),
        decision.arrivalRateSource(),
        decision.arrivals().map(arrivals -> rounded(arrivals.rate())),
        decision.arrivals().map(arrivals -> rounded(arrivals.confidence())));
  }

  private static BigDecimal rounded(double value) {
    return ObservationJson.plain(BigDecimal.valueOf(value).setScale(4, RoundingMode.HALF_UP));
  }
}
