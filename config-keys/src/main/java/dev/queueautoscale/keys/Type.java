package dev.queueautoscale.keys;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.formats.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What a key may be set to, and how that is read.
 *
 * @param listExample present if the value is a list of such items
 * @param choices the only texts allowed, unless it is empty
 * @param reader notes what is wrong with a value, and then finds nothing
 */
public record Type<T>(
    Kind kind,
    Optional<String> listExample,
    Optional<Bounds> bounds,
    List<String> choices,
    Function<Value, Optional<T>> reader) {
  /** The form of the value, or of each item of a list. */
  public enum Kind {
    TEXT,
    SECRET,
    TEXT_OR_NULL,
    FLAG,
    NUMBER,
    INTEGER,
    BLOCK,
    NAMED
  }

  static final Type<Boolean> FLAG =
      of(Kind.FLAG, value -> value.parsed("true or false", Names::parseFlag));

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,20}\\.?\\d{0,20}|\\.\\d{1,20})([eE][-+]?\\d{1,3})?");

  static <T> Type<T> of(Kind kind, Function<Value, Optional<T>> reader) {
    return new Type<>(kind, Optional.empty(), Optional.empty(), List.of(), reader);
  }

  static Type<String> choice(List<String> choices) {
    Function<Value, Optional<String>> reader =
        value ->
            value.parsed(
                "one of " + String.join(", ", choices),
                text -> Optional.of(Names.normalized(text)).filter(choices::contains));
    return new Type<>(Kind.TEXT, Optional.empty(), Optional.empty(), choices, reader);
  }

  static Type<Double> number(Kind kind, Bounds bounds) {
    return new Type<>(
        kind,
        Optional.empty(),
        Optional.of(bounds),
        List.of(),
        value -> number(value, kind == Kind.INTEGER, bounds));
  }

  /** One that is out of bounds is still returned, so that rules about several keys judge it too. */
  private static Optional<Double> number(Value value, boolean whole, Bounds bounds) {
    Optional<Double> number =
        value.parsed(
            whole ? "a whole number below 1e9" : "a number from -1e9 to 1e9, without a unit",
            text ->
                Optional.of(text)
                    .filter(NUMBER.asMatchPredicate())
                    .map(Double::valueOf)
                    .filter(read -> Math.abs(read) <= 1e9 && (!whole || read == Math.rint(read))));
    if (number.isPresent() && !bounds.allows(number.get())) {
      value.problem(bounds.rule());
    }
    return number;
  }

  Type<List<T>> listed(String example) {
    Function<Value, Optional<List<T>>> items =
        value ->
            Optional.of(
                value.list(example).stream().flatMap(item -> reader.apply(item).stream()).toList());
    return new Type<>(kind, Optional.of(example), bounds, choices, items);
  }

  <R> Type<R> map(Function<T, R> conversion) {
    Function<Value, Optional<R>> converting =
        value -> {
          try {
            return reader.apply(value).map(conversion);
          } catch (IllegalArgumentException e) {
            value.problem(String.valueOf(e.getMessage()));
            return Optional.empty();
          }
        };
    return new Type<>(kind, listExample, bounds, choices, converting);
  }
}
