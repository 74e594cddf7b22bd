package dev.queueautoscale.keys;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${NAME}} and {@code ${NAME:-default}} after parsing, so values stay text. */
final class Variables {
  private static final Pattern UNSET = Pattern.compile("variable '([^']*)'");

  private final StringSubstitutor substitutor;
  private final Map<String, String> environment;

  Variables(Map<String, String> environment) {
    this.environment = environment;
    substitutor =
        new StringSubstitutor(this::lookUp)
            .setValueDelimiterMatcher(null)
            .setDisableSubstitutionInValues(true)
            .setEnableUndefinedVariableException(true);
  }

  /** As in a shell, the default stands in for an empty variable too. */
  private @Nullable String lookUp(String reference) {
    int split = reference.indexOf(":-");
    if (split < 0) {
      return environment.get(reference);
    }
    String value = environment.getOrDefault(reference.substring(0, split), "");
    return value.isEmpty() ? reference.substring(split + 2) : value;
  }

  /** Empty if a variable is unset, in which case {@code unset} is told the name of each. */
  Optional<String> expand(String text, Consumer<String> unset) {
    try {
      return Optional.of(substitutor.replace(text));
    } catch (IllegalArgumentException e) {
      Matcher name = UNSET.matcher(String.valueOf(e.getMessage()));
      String missing = name.find() ? name.group(1) : "";
      unset.accept(missing);
      String rest = text.replace("${" + missing + "}", "");
      if (!rest.equals(text)) {
        expand(rest, unset);
      }
      return Optional.empty();
    }
  }
}
