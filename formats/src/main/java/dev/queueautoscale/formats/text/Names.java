package dev.queueautoscale.formats.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The spelling of names that users type. */
public final class Names {
  private Names() {}

  /** {@code HIGH_VOLUME} is written {@code high-volume}. */
  public static String of(Enum<?> constant) {
    return normalized(constant.name());
  }

  /** Letter case, and underscores for dashes, make no difference to a fixed choice. */
  public static String normalized(String typed) {
    return typed.strip().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static <E extends Enum<E>> Optional<E> parse(Class<E> type, String text) {
    String wanted = normalized(text);
    return Stream.of(type.getEnumConstants())
        .filter(constant -> of(constant).equals(wanted))
        .findFirst();
  }

  public static Optional<Boolean> parseFlag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> Optional.of(true);
      case "false", "no", "off", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  public static List<String> all(Class<? extends Enum<?>> type) {
    return Stream.of(type.getEnumConstants()).map(Names::of).toList();
  }

  /** The likeliest meaning of a mistyped or shortened name. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance =
        new LevenshteinDistance(
            Math.min(5, Math.max(wanted.length() > 3 ? 2 : 1, wanted.length() / 3)));
    return known.stream()
        .filter(name -> distance.apply(wanted, name) >= 0)
        .min(Comparator.comparing(name -> distance.apply(wanted, name)))
        .or(
            () ->
                known.stream()
                    .filter(name -> name.startsWith(wanted + "_") || wanted.startsWith(name + "_"))
                    .findFirst());
  }
}
