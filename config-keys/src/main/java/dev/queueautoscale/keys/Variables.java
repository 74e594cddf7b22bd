package dev.queueautoscale.keys;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.text.StringSubstitutor;

/** Fills in {@code ${NAME}} and {@code ${NAME:-default}} after parsing, so values stay text. */
record Variables(Map<String, String> environment) {
  /** Empty if a variable is unset, in which case {@code unset} is told the name of each. */
  Optional<String> expand(String text, Consumer<String> unset) {
    List<String> missing = new ArrayList<>();
    String expanded =
        new StringSubstitutor(reference -> lookUp(reference, missing))
            .setValueDelimiterMatcher(null)
            .setDisableSubstitutionInValues(true)
            .replace(text);
    missing.forEach(unset);
    return missing.isEmpty() ? Optional.of(expanded) : Optional.empty();
  }

  /** As in a shell, the default stands in for an empty variable too. */
  private String lookUp(String reference, List<String> missing) {
    String[] nameAndDefault = reference.split(":-", 2);
    String value = environment.getOrDefault(nameAndDefault[0], "");
    if (nameAndDefault.length == 1 && !environment.containsKey(reference)) {
      missing.add(reference);
    }
    return value.isEmpty() && nameAndDefault.length == 2 ? nameAndDefault[1] : value;
  }
}
