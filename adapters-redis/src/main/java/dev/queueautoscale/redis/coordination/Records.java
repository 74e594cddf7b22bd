package dev.queueautoscale.redis.coordination;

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
import dev.queueautoscale.application.cluster.StoreException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The JSON that managers leave for each other. Unknown fields are passed over, so releases can mix
 * during an upgrade; the format number rises only for a change that an older one would misread.
 */
final class Records {
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModules(new Jdk8Module(), new JavaTimeModule())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addHandler(new UnknownConstants())
          .build();

  private Records() {}

  static String write(Object value) {
    return JSON.<ObjectNode>valueToTree(value).put("format", FORMAT).toString();
  }

  static <T> T read(String json, Class<T> type) {
    try {
      JsonNode tree = JSON.readTree(json);
      if (tree.path("format").asInt() != FORMAT) {
        throw new StoreException(
            "a "
                + type.getSimpleName()
                + " in Redis has a format that this release can't read; upgrade this manager");
      }
      return JSON.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      throw new StoreException("a " + type.getSimpleName() + " in Redis is damaged");
    }
  }

  /** For records that only refine sizing, and so are better skipped than failed on. */
  static <T> Optional<T> readIfAble(String json, Class<T> type) {
    try {
      return Optional.of(read(json, type));
    } catch (StoreException e) {
      return Optional.empty();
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
