package dev.queueautoscale.keys;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.formats.text.Names;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The declaration of one config key. Reading it, printing it and its JSON Schema all follow from
 * this.
 *
 * @param meaning a sentence for whoever writes the config
 * @param example present if the key is required, and shown when it is missing
 */
public record Key<T>(
    String name, String meaning, Type<T> type, Optional<T> defaultValue, Optional<String> example) {
  public static Key<String> text(String name, String meaning) {
    return of(name, meaning, Type.of(Type.Kind.TEXT, Value::text));
  }

  /** Text that is masked wherever a worker or a plugin might show it. */
  public static Key<String> secret(String name, String meaning) {
    return of(name, meaning, Type.of(Type.Kind.SECRET, Value::text));
  }

  /** Text whose default {@code null} takes away. */
  public static Key<String> textOrNull(String name, String meaning) {
    return of(name, meaning, Type.of(Type.Kind.TEXT_OR_NULL, Value::text));
  }

  public static Key<Path> path(String name, String meaning) {
    return of(name, meaning, Type.of(Type.Kind.TEXT, Value::path));
  }

  /** Text of some form. If the parser finds nothing, the key "must be {@code expected}". */
  public static <T> Key<T> parsed(
      String name, String meaning, String expected, Function<String, Optional<T>> parser) {
    return of(name, meaning, Type.of(Type.Kind.TEXT, value -> value.parsed(expected, parser)));
  }

  public static Key<Boolean> flag(String name, String meaning) {
    return of(name, meaning, Type.FLAG);
  }

  public static <E extends Enum<E>> Key<E> choice(String name, Class<E> choices, String meaning) {
    return choice(name, Names.all(choices), meaning)
        .map(text -> Names.parse(choices, text).orElseThrow());
  }

  public static Key<String> choice(String name, List<String> choices, String meaning) {
    return of(name, meaning, Type.choice(choices));
  }

  public static Key<Double> number(Bounds bounds, String meaning) {
    return of(bounds.key(), meaning, Type.number(Type.Kind.NUMBER, bounds));
  }

  public static Key<Integer> integer(Bounds bounds, String meaning) {
    return of(bounds.key(), meaning, Type.number(Type.Kind.INTEGER, bounds)).map(Double::intValue);
  }

  public static Key<Duration> seconds(Bounds bounds, String meaning) {
    return number(bounds, meaning).map(Seconds::duration);
  }

  /** A block of further keys, which {@link Section#block} opens. */
  public static Key<Section> block(String name, String meaning) {
    return of(name, meaning, Type.of(Type.Kind.BLOCK, value -> Optional.of(value.asSection())));
  }

  /** A block whose keys are the user's own names. */
  public static Key<Section> named(String name, String meaning) {
    return of(name, meaning, Type.of(Type.Kind.NAMED, value -> Optional.of(value.asSection())));
  }

  public Key<T> withDefault(T value) {
    return new Key<>(name, meaning, type, Optional.of(value), example);
  }

  /** The {@code sample} is a value as it would be written after the key. */
  public Key<T> required(String sample) {
    return new Key<>(name, meaning, type, defaultValue, Optional.of(name + ": " + sample));
  }

  /** A list of such values. The {@code sample} is shown if something else is written. */
  public Key<List<T>> list(String sample) {
    return of(name, meaning, type.listed(name + ": " + sample));
  }

  /**
   * Converts or checks the value. To refuse it, throw an {@link IllegalArgumentException} whose
   * message completes a sentence about the key, as in "must end in a slash".
   */
  public <R> Key<R> map(Function<T, R> conversion) {
    return new Key<>(name, meaning, type.map(conversion), defaultValue.map(conversion), example);
  }

  private static <T> Key<T> of(String name, String meaning, Type<T> type) {
    return new Key<>(name, meaning, type, Optional.empty(), Optional.empty());
  }
}
