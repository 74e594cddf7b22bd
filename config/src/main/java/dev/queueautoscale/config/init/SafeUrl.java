package dev.queueautoscale.config.init;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A store's URL as a file may have it: with a variable in place of its password. */
public final class SafeUrl {
  private static final String VARIABLE = "QUEUE_PASSWORD";
  private static final Pattern CREDENTIALS =
      Pattern.compile("(?s)(?<scheme>[^/]*://)(?<user>[^:@]*)(?<password>:.*)?@(?<rest>[^@]*)");
  private static final Pattern PARAMETER =
      Pattern.compile("(?i)(?<=[?&])[^=&]*password[^=&]*=[^&]*&?");

  private final String url;
  private final Optional<String> wholeIn;
  private final boolean hasPassword;

  public SafeUrl(String given, Map<String, String> environment) {
    String text = given.strip();
    Matcher credentials = CREDENTIALS.matcher(text);
    String stripped = text;
    if (credentials.matches()) {
      // To Redis, credentials without a colon are all password.
      boolean onlyPassword =
          credentials.group("password") == null
              && text.toLowerCase(Locale.ROOT).startsWith("redis");
      String user = onlyPassword ? "" : credentials.group("user");
      stripped =
          credentials.group("scheme")
              + (user.isEmpty()
                  ? ""
                  : user + (text.toLowerCase(Locale.ROOT).startsWith("redis") ? ":@" : "@"))
              + credentials.group("rest");
    }
    this.url = PARAMETER.matcher(stripped).replaceAll("").replaceFirst("[?&]$", "");
    this.hasPassword = !url.equals(text);
    this.wholeIn =
        new TreeMap<>(environment)
            .entrySet().stream()
                .filter(
                    variable ->
                        variable.getValue().equals(given)
                            && variable.getKey().matches("[A-Z][A-Z0-9_]*"))
                .map(Map.Entry::getKey)
                .findFirst();
  }

  /** The connection's keys, as YAML lines. */
  List<String> lines() {
    if (wholeIn.isPresent()) {
      return List.of("url: ${" + wholeIn.get() + "}");
    }
    return hasPassword
        ? List.of("url: " + Draft.quoted(url), "password: ${" + VARIABLE + "}")
        : List.of("url: " + Draft.quoted(url));
  }

  Optional<String> nextStep() {
    return wholeIn.isEmpty() && hasPassword
        ? Optional.of("Put the password in " + VARIABLE + ".")
        : Optional.empty();
  }

  /** For a worker that wants the password in the URL, as a YAML value. */
  String whole() {
    if (wholeIn.isPresent()) {
      return "${" + wholeIn.get() + "}";
    }
    return hasPassword
        ? Draft.quoted(url).replaceFirst("://(?:([^:@]*):@)?", "://$1:\\${" + VARIABLE + "}@")
        : Draft.quoted(url);
  }
}
