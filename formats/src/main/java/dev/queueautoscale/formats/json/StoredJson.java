package dev.queueautoscale.formats.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The JSON of state files and Redis records. Unknown fields are passed over, so releases can mix
 * during an upgrade; the format number rises only for a change that an older one would misread.
 *
 * <p>A field that is added later must be a primitive, an {@code Optional} or a collection, which
 * read as zero or empty where they are missing. A record that lacks any other field is damaged.
 */
public final class StoredJson {
  private static final int FORMAT = 1;

  /** The fields that format 1 spells otherwise than the code does. */
  private static final Map<String, String> STORED_NAMES =
      Map.ofEntries(
          Map.entry("lockId", "seat"),
          Map.entry("capabilities", "abilities"),
          Map.entry("runnable", "repertoire"),
          Map.entry("workerStatuses", "attendance"));

  private static final JsonSetter.Value EMPTY_IF_MISSING =
      JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL);

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModules(new Jdk8Module(), new JavaTimeModule())
          .addMixIn(WorkloadSummary.class, FlatWorkloads.class)
          .propertyNamingStrategy(new StoredNames())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .withConfigOverride(List.class, type -> type.setSetterInfo(EMPTY_IF_MISSING))
          .withConfigOverride(Set.class, type -> type.setSetterInfo(EMPTY_IF_MISSING))
          .withConfigOverride(Map.class, type -> type.setSetterInfo(EMPTY_IF_MISSING))
          .addHandler(new UnknownConstants())
          .build();

  private StoredJson() {}

  /** A record with its format number. */
  private record Numbered(@JsonUnwrapped Object value, int format) {}

  private record Format(int format) {}

  /** Only small records pass through a tree, which takes many times the memory of their text. */
  public static String write(Object value) {
    try {
      String json = JSON.writeValueAsString(new Numbered(value, FORMAT));
      if (!NamedStopPlans.mayConcern(json)) {
        return json;
      }
      ObjectNode tree = JSON.valueToTree(value);
      NamedStopPlans.addName(tree);
      return tree.put("format", FORMAT).toString();
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  public static <T> T read(String json, Class<T> type) throws UnreadableRecordException {
    try {
      Format stated = JSON.readValue(json, Format.class);
      int format = stated == null ? 0 : stated.format();
      if (format != FORMAT) {
        throw new UnreadableRecordException(format > FORMAT);
      }
      if (type != Checkpoint.class && !NamedStopPlans.mayConcern(json)) {
        return JSON.readValue(json, type);
      }
      JsonNode tree = JSON.readTree(json);
      NamedStopPlans.addPlan(tree, JSON);
      if (type == Checkpoint.class) {
        CheckpointMigration.apply((ObjectNode) tree);
      }
      return JSON.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      throw new UnreadableRecordException(false);
    }
  }

  private static final class StoredNames extends PropertyNamingStrategies.SnakeCaseStrategy {
    @Override
    public String translate(String name) {
      return super.translate(STORED_NAMES.getOrDefault(name, name));
    }
  }

  /** A later release's constant reads as UNKNOWN, where the enum has that. */
  private static final class UnknownConstants extends DeserializationProblemHandler {
    @Override
    public Object handleWeirdStringValue(
        DeserializationContext context, Class<?> type, String value, String message) {
      return Stream.<Object>of(Objects.requireNonNullElse(type.getEnumConstants(), new Object[0]))
          .filter(constant -> constant.toString().equals("UNKNOWN"))
          .findFirst()
          .orElse(NOT_HANDLED);
    }
  }
}
