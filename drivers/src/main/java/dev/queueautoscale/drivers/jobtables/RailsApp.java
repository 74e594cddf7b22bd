package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.drivers.api.Erb;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppFiles;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.keys.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Rails would make of an app's files and variables. Its Ruby is read as text, and never run.
 */
public record RailsApp(WorkerApp app) {
  private static final Pattern RUBY = Pattern.compile(".*\\.rb");

  /** The name of the environment that it runs in, such as {@code production}. */
  public String stage() {
    return variable("RAILS_ENV").or(() -> variable("RACK_ENV")).orElse("development");
  }

  public Optional<String> variable(String name) {
    return Optional.ofNullable(app.environment().get(name)).filter(value -> !value.isEmpty());
  }

  /** Whether its files are here, so that what they leave out is not set. */
  public boolean isVisible() {
    return Files.isRegularFile(app.directory().resolve("config/application.rb"));
  }

  public boolean usesGem(String name) {
    return Pattern.compile("(?m)^\\h*gem[ (]+[\"']" + name)
        .matcher(WorkerApp.text(app.directory().resolve("Gemfile")).orElse(""))
        .find();
  }

  /** The Ruby that is last given to a setting, as in {@code x.name = 5} or {@code name: 5}. */
  public Optional<String> setting(String name) {
    Path config = app.directory().resolve("config");
    Pattern line = Pattern.compile("(?m)^[^#\\n]*?\\b" + name + "\\h*[=:]\\h*([^#,}\\n]*)");
    return Stream.concat(
            Stream.of("application.rb", "environments/" + stage().replaceAll("\\W", "_") + ".rb")
                .map(config::resolve),
            AppFiles.find(config.resolve("initializers"), 2, RUBY).stream())
        .flatMap(file -> WorkerApp.text(file).stream())
        .flatMap(text -> line.matcher(text).results())
        .map(match -> match.group(1).strip())
        .reduce((first, last) -> last);
  }

  /** Whether a setting is anything but off, or the app can't be seen. */
  public boolean mayEnable(String name) {
    return !isVisible() || setting(name).filter(ruby -> !ruby.matches("false|nil")).isPresent();
  }

  /**
   * A YAML file's block for the stage, else all of it. Empty if there is no such file, and absent
   * if it can't be understood without running its Ruby.
   */
  public Optional<YamlNode> yaml(String path) {
    if (!path.matches("[ -~]+")) {
      return Optional.empty();
    }
    Path file = app.directory().resolve(path);
    List<Integer> unknown = new ArrayList<>();
    try {
      YamlNode all =
          YamlNode.parse(
              file, Erb.fill(WorkerApp.text(file).orElse(""), app.environment(), unknown));
      return Optional.of(all.entries().getOrDefault(stage(), all)).filter(any -> unknown.isEmpty());
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  public static YamlNode at(YamlNode block, String key) {
    return block.entries().getOrDefault(key, YamlNode.MISSING);
  }

  public static Optional<Integer> count(String text) {
    return Optional.of(text.strip())
        .filter(digits -> digits.matches("\\d{1,4}"))
        .map(Integer::valueOf);
  }
}
