package dev.queueautoscale.config.init;

import static dev.queueautoscale.config.init.InitialConfig.quoted;

import dev.queueautoscale.redis.connection.RedisUrl;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A store's URL as a file may have it: with a variable in place of its password. */
final class SafeUrl {
  private static final String VARIABLE = "QUEUE_PASSWORD";
  private static final Pattern CREDENTIALS =
      Pattern.compile("(?s)(?<scheme>[^/]*://)(?<user>[^:@]*)(?<password>:.*)?@(?<rest>[^@]*)");
  private static final Pattern PARAMETER =
      Pattern.compile("(?i)(?<=[?&])[^=&]*password[^=&]*=[^&]*&?");

  private final String url;
  private final Optional<String> wholeIn;
  private final boolean hasPassword;

  SafeUrl(String given, Map<String, String> environment) {
    String text = given.strip();
    Matcher credentials = CREDENTIALS.matcher(text);
    String stripped = text;
    if (credentials.matches()) {
      // To Redis, credentials without a colon are all password.
      boolean redis = RedisUrl.isOne(text);
      String user = redis && credentials.group("password") == null ? "" : credentials.group("user");
      String login = user.isEmpty() ? "" : user + (redis ? ":@" : "@");
      stripped = credentials.group("scheme") + login + credentials.group("rest");
    }
    this.url = PARAMETER.matcher(stripped).replaceAll("").replaceFirst("[?&]$", "");
    this.hasPassword = !url.equals(text);
    this.wholeIn =
        environment.keySet().stream()
            .filter(name -> name.matches("[A-Z][A-Z0-9_]*") && given.equals(environment.get(name)))
            .min(Comparator.naturalOrder());
  }

  /** The connection's keys, as YAML lines. */
  List<String> lines() {
    if (wholeIn.isPresent()) {
      return List.of("url: ${" + wholeIn.get() + "}");
    }
    return hasPassword
        ? List.of("url: " + quoted(url), "password: ${" + VARIABLE + "}")
        : List.of("url: " + quoted(url));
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
        ? quoted(url).replaceFirst("://(?:([^:@]*):@)?", "://$1:\\${" + VARIABLE + "}@")
        : quoted(url);
  }
}
