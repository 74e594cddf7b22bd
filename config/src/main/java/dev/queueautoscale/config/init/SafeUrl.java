package dev.queueautoscale.config.init;

import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.redis.connection.RedisUrl;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A store's URL as a file may have it: with a variable in place of its password. */
final class SafeUrl {
  static final String VARIABLE = "QUEUE_PASSWORD";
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

  /** The store with this URL and password in place of its own. */
  Store on(Store store) {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put(Store.URL, wholeIn.map(ConfigText.Reference::to).orElse(ConfigText.literal(url)));
    if (wholeIn.isEmpty() && hasPassword) {
      keys.put(Store.PASSWORD, ConfigText.Reference.to(VARIABLE));
    }
    store
        .keys()
        .forEach(
            (key, text) -> {
              if (!key.equals(Store.URL) && !key.equals(Store.PASSWORD)) {
                keys.put(key, text);
              }
            });
    return new Store(store.driver(), keys, Optional.empty());
  }

  /** For a worker that wants the password in the URL, as {@link ConfigText}. */
  String whole() {
    String text = ConfigText.literal(url);
    return wholeIn
        .map(ConfigText.Reference::to)
        .orElse(
            hasPassword
                ? text.replaceFirst("://(?:([^:@]*):@)?", "://$1:\\${" + VARIABLE + "}@")
                : text);
  }
}
