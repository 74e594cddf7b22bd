package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.drivers.api.Erb;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.keys.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds a Rails app's database in its variables and {@code config/database.yml}, for {@code init}.
 */
public final class RailsDatabase {
  private static final Pattern VARIABLE = Pattern.compile("ENV\\W+(?:fetch\\W+)?(\\w+)");
  private static final String PRIMARY_URL = "DATABASE_URL";

  private RailsDatabase() {}

  /** The database of that {@code name} if the app has one, and else its primary. */
  public static Store of(String driver, RailsApp app, String name) {
    YamlNode stage = RailsApp.at(file(app), app.stage());
    boolean own = stage.entries().containsKey(name);
    String variable = own ? name.toUpperCase(Locale.ROOT) + "_" + PRIMARY_URL : PRIMARY_URL;
    Store byVariable = Store.at(driver, ConfigText.Reference.to(variable));
    if (app.variable(variable).isPresent()) {
      return byVariable;
    }
    YamlNode block = stage.entries().getOrDefault(own ? name : "primary", stage);
    return text(block, "url")
        .map(url -> Store.at(driver, url))
        .or(() -> fromParts(driver, block, app.app().directory()))
        .orElse(byVariable.doubting("nothing says where its database is, so url is a guess"));
  }

  private static Optional<Store> fromParts(String driver, YamlNode block, Path directory) {
    String adapter = text(block, "adapter").orElse("");
    Optional<String> database = text(block, "database").filter(any -> !adapter.isEmpty());
    if (database.isEmpty()) {
      return Optional.empty();
    }
    if (adapter.equals("sqlite3")) {
      String root = database.get().matches("[/$].*") ? "" : ConfigText.literal(directory + "/");
      return Optional.of(Store.at(driver, "sqlite:" + root + database.get()));
    }
    Store store =
        Store.at(
            driver,
            "%s://%s%s%s/%s"
                .formatted(
                    adapter,
                    text(block, "username").map(user -> user + "@").orElse(""),
                    text(block, "host").orElse("localhost"),
                    text(block, "port").map(":"::concat).orElse(""),
                    database.get()));
    Store whole =
        text(block, "password").map(text -> store.with(Store.PASSWORD, text)).orElse(store);
    return Optional.of(
        text(block, "host").isPresent()
            ? whole
            : whole.doubting("its database has no host, so url guesses localhost"));
  }

  /** With each variable that is set, and any password's, left as one for the config. */
  private static YamlNode file(RailsApp app) {
    Path file = app.app().directory().resolve("config/database.yml");
    String text = WorkerApp.text(file).orElse("");
    Map<String, String> references = new HashMap<>();
    VARIABLE
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .filter(name -> app.variable(name).isPresent() || name.contains("PASSWORD"))
        .forEach(name -> references.put(name, ConfigText.Reference.to(name)));
    try {
      return YamlNode.parse(
          file, Erb.fill(ConfigText.literal(text), references, new ArrayList<>()));
    } catch (BadInputException e) {
      return YamlNode.MISSING;
    }
  }

  private static Optional<String> text(YamlNode block, String key) {
    return RailsApp.at(block, key)
        .text()
        .filter(text -> !text.isBlank() && !text.contains(Erb.UNKNOWN));
  }
}
