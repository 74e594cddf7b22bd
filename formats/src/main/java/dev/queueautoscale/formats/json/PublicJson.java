package dev.queueautoscale.formats.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.queueautoscale.application.summary.WorkloadSummary;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The JSON that commands and HTTP give out: snake case, ISO times, and null for what is unknown.
 */
public final class PublicJson {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModules(new Jdk8Module(), new JavaTimeModule())
          .addMixIn(WorkloadSummary.class, FlatWorkloads.class)
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .build();

  private static final ObjectMapper LINES =
      JSON.copy().setDefaultPropertyInclusion(JsonInclude.Include.NON_ABSENT);

  private static final ObjectWriter PRETTY =
      JSON.writerWithDefaultPrettyPrinter().without(JsonGenerator.Feature.AUTO_CLOSE_TARGET);

  private PublicJson() {}

  /** On one line, and without the fields that are unknown. */
  public static String line(Object value) {
    return LINES.valueToTree(value).toString();
  }

  public static String of(Object value) {
    try {
      return PRETTY.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The same with a line end, and without holding it all in memory. The stream stays open. */
  public static void write(Object value, OutputStream out) throws IOException {
    PRETTY.writeValue(out, value);
    out.write('\n');
  }
}
