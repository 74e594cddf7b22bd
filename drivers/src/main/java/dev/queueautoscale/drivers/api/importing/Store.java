package dev.queueautoscale.drivers.api.importing;

import java.net.URL;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a pool's jobs are.
 *
 * @param keys the connection's, in order, as {@link ConfigText}
 * @param doubt says what the URL rests on, if it may be wrong
 */
public record Store(String driver, Map<String, String> keys, Optional<String> doubt) {
  public static final String URL = "url";
  public static final String PASSWORD = "password";
  public static final String PREFIX = "prefix";

  /** Ends the name of a key whose text is a list of numbers, as YAML writes it. */
  public static final String LIST = "[]";

  public static Store at(String driver, String url) {
    return new Store(driver, Map.of(URL, url), Optional.empty());
  }

  /** For an app that says nowhere where its Redis is. */
  public static Store assumed(String driver, String url) {
    return at(driver, url).doubting("nothing says where its Redis is, so url is a guess");
  }

  public Store doubting(String why) {
    return new Store(driver, keys, Optional.of(why));
  }

  public Store with(String key, String text) {
    Map<String, String> more = new LinkedHashMap<>(keys);
    more.put(key, text);
    return new Store(driver, more, doubt);
  }

  public Store with(String key, List<Integer> numbers) {
    return with(key + LIST, numbers.toString());
  }

  public String url() {
    return keys.getOrDefault(URL, "");
  }

  /** Its keys may hold secrets. */
  @Override
  public String toString() {
    return driver;
  }
}
