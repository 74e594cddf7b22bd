package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Observation;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * A decision as {@code replay} prints it. It is never read, and streaming it starts sooner than
 * binding.
 */
public final class DecisionLine {
  private DecisionLine() {}

  public static String of(Observation seen, Decision decision) {
    StringWriter line = new StringWriter();
    try (JsonGenerator json = ObservationJson.MAPPER.createGenerator(line)) {
      json.writeStartObject();
      json.writeNumberField("at", ObservationJson.seconds(seen.at()));
      json.writeStringField("queue", seen.workload());
      json.writeNumberField("workers", seen.workers().running());
      json.writeNumberField("target", decision.target());
      json.writeStringField("reason", decision.reason());
      json.writeStringField("arrival_rate_source", decision.arrivalRateSource());
      if (decision.arrivals().isPresent()) {
        json.writeNumberField("arrival_rate", rounded(decision.arrivals().get().rate()));
        json.writeNumberField("confidence", rounded(decision.arrivals().get().confidence()));
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line + "\n";
  }

  private static BigDecimal rounded(double value) {
    return ObservationJson.plain(BigDecimal.valueOf(value).setScale(4, RoundingMode.HALF_UP));
  }
}
