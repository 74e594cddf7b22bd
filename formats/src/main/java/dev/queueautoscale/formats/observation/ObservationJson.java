package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How Jackson binds the types of an {@link ObservationLine}. A number or a flag may be in quotes,
 * and null is the same as absent. A wrong value fails with an {@link IllegalArgumentException} that
 * names the field, and never quotes the value.
 */
public final class ObservationJson {
  /** The year 5138. Anything later is a time in milliseconds. */
  private static final double LATEST = 1e11;

  private static final double LONGEST_SECONDS = 4e9;
  private static final double MOST_JOBS = 1e15;
  private static final double MOST_WORKERS = 1e8;
  private static final int DEEPEST = 10;

  static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
                  .build())
          .addModules(new Jdk8Module(), units())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.WRAP_EXCEPTIONS)
          .withConfigOverride(
              List.class,
              list -> list.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP)))
          .build();

  private ObservationJson() {}

  public static String line(Observation seen) {
    try {
      return MAPPER.writeValueAsString(ObservationLine.of(seen)) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static SimpleModule units() {
    return new SimpleModule()
        .addDeserializer(
            Instant.class,
            new FieldReader<>(null, field -> Seconds.instant(field.number("Unix seconds", LATEST))))
        .addDeserializer(
            Duration.class,
            new FieldReader<>(
                null, field -> Seconds.duration(field.number("seconds", LONGEST_SECONDS))))
        .addDeserializer(int.class, new FieldReader<>(0, field -> (int) field.whole(MOST_WORKERS)))
        .addDeserializer(
            OptionalInt.class,
            new FieldReader<>(
                OptionalInt.empty(), field -> OptionalInt.of((int) field.whole(MOST_WORKERS))))
        .addDeserializer(long.class, new FieldReader<>(0L, field -> field.whole(MOST_JOBS)))
        .addDeserializer(
            OptionalLong.class,
            new FieldReader<>(
                OptionalLong.empty(), field -> OptionalLong.of(field.whole(MOST_JOBS))))
        .addDeserializer(boolean.class, new FieldReader<>(false, Field::flag))
        .addDeserializer(String.class, new FieldReader<>(null, Field::name))
        .addSerializer(Duration.class, new SecondsWriter<>(ObservationJson::seconds))
        .addSerializer(Instant.class, new SecondsWriter<>(ObservationJson::seconds));
  }

  static BigDecimal seconds(Instant at) {
    return seconds(Duration.between(Instant.EPOCH, at));
  }

  /** To the microsecond. */
  private static BigDecimal seconds(Duration duration) {
    BigDecimal fraction = BigDecimal.valueOf(duration.toNanosPart() / 1000, 6);
    return plain(fraction.add(BigDecimal.valueOf(duration.toSeconds())));
  }

  /** Neither 1.500 nor 1.8E+9. */
  static BigDecimal plain(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  /** The value that the parser has just read. */
  private record Field(JsonParser parser) {
    double number(String unit, double most) throws IOException {
      double number =
          parser.currentToken().isNumeric()
              ? parser.getDoubleValue()
              : NumberInput.parseAsDouble(parser.getText(), Double.NaN);
      if (!(number >= 0 && number <= most)) {
        throw mustBe(unit + " from 0 to " + (long) most);
      }
      return number;
    }

    long whole(double most) throws IOException {
      double number = number("a whole number", most);
      if (number != Math.rint(number)) {
        throw mustBe("a whole number");
      }
      return (long) number;
    }

    boolean flag() throws IOException {
      return Names.parseFlag(parser.getText()).orElseThrow(() -> mustBe("true or false"));
    }

    String name() throws IOException {
      if (parser.currentToken().isStructStart()) {
        throw mustBe("a name");
      }
      return parser.getText();
    }

    private IllegalArgumentException mustBe(String expected) {
      String field = parser.getParsingContext().pathAsPointer().getMatchingProperty();
      return new IllegalArgumentException(field.toLowerCase(Locale.ROOT) + " must be " + expected);
    }
  }

  private interface Conversion<T> {
    T from(Field field) throws IOException;
  }

  private static final class FieldReader<T> extends JsonDeserializer<T> {
    private final @Nullable T absent;
    private final Conversion<T> read;

    FieldReader(@Nullable T absent, Conversion<T> read) {
      this.absent = absent;
      this.read = read;
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
      return read.from(new Field(parser));
    }

    @Override
    public @Nullable T getNullValue(DeserializationContext context) {
      return absent;
    }
  }

  private static final class SecondsWriter<T> extends JsonSerializer<T> {
    private final Function<T, BigDecimal> seconds;

    SecondsWriter(Function<T, BigDecimal> seconds) {
      this.seconds = seconds;
    }

    @Override
    public void serialize(T value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeNumber(seconds.apply(value));
    }
  }
}
