package dev.queueautoscale.drivers.sidekiq;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.formats.text.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Sidekiq would make of an app's files and variables, under a worker's command. */
public record SidekiqApp(WorkerApp app) {
  /** Gems that enqueue periodic jobs from a thread in Sidekiq's own process. */
  private static final Pattern SCHEDULER_GEM =
      Pattern.compile(
          "(?m)^(?: {4}|\\h*gem[ (]+[\"'])(sidekiq-cron|sidekiq-scheduler|sidekiq-ent|sidecloq|sidetiq|mini_scheduler)[ \"']");

  private static final Pattern BEFORE_VERSION_7 = Pattern.compile("(?m)^ {4}sidekiq \\([1-6]\\.");

  /** The name of the environment that it runs in, such as {@code production}. */
  public String stage() {
    return app.flags()
        .value("-e", "--environment")
        .or(() -> variable("APP_ENV"))
        .or(() -> variable("RAILS_ENV"))
        .or(() -> variable("RACK_ENV"))
        .orElse("development");
  }

  /** The config file that it loads, if there is one. */
  public Optional<Path> configFile() {
    Path root = path("-r", "--require").filter(Files::isDirectory).orElse(app.directory());
    return path("-C", "--config")
        .map(Stream::of)
        .orElse(
            Stream.of(root.resolve("config/sidekiq.yml"), root.resolve("config/sidekiq.yml.erb")))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** A file that is broken, perhaps only without its Ruby, says nothing. */
  public SidekiqFile config() {
    return readable().orElse(SidekiqFile.NONE);
  }

  private Optional<SidekiqFile> readable() {
    try {
      return Optional.of(
          configFile()
              .map(file -> SidekiqFile.read(file, stage(), app.environment()))
              .orElse(SidekiqFile.NONE));
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  /** The threads that serve the command's queues. Absent where only Ruby or a wrapper knows. */
  public Optional<Integer> concurrency() {
    Optional<Integer> given = app.flags().number("-c", "--concurrency").map(Double::intValue);
    if (given.isPresent()) {
      return given;
    }
    Optional<SidekiqFile> config = readable();
    Optional<Integer> inFile = config.flatMap(file -> file.main().concurrency());
    if (inFile.isPresent() || config.filter(file -> file.rubyLines().isEmpty()).isEmpty()) {
      return inFile;
    }
    int usual = BEFORE_VERSION_7.matcher(gems()).find() ? 10 : 5;
    return variable("RAILS_MAX_THREADS")
        .flatMap(SidekiqFile::count)
        .or(() -> Optional.of(usual).filter(any -> app.flags().runs("sidekiq")));
  }

  /** All that it serves. None where a wrapper or Ruby may add others. */
  List<String> queues() {
    Optional<SidekiqFile> config = readable();
    boolean inRuby =
        config.filter(file -> file.rubyLines().isEmpty()).isEmpty()
            || WorkerApp.text(app.directory().resolve("config/initializers/sidekiq.rb"))
                .orElse("")
                .matches("(?s).*(capsule|queues).*");
    if (inRuby || app.flags().words().stream().anyMatch(word -> word.matches("-q.+"))) {
      return List.of();
    }
    List<String> queues = new ArrayList<>();
    app.flags().values("-q", "--queue").forEach(name -> queues.add(name.replaceFirst(",.*", "")));
    if (queues.isEmpty() && app.flags().runs("sidekiq")) {
      config.orElseThrow().main().queues().forEach(queue -> queues.add(queue.name()));
    }
    if (queues.isEmpty() && isStockRails()) {
      queues.add("default");
    }
    if (!queues.isEmpty()) {
      config
          .orElseThrow()
          .capsules()
          .values()
          .forEach(capsule -> capsule.queues().forEach(queue -> queues.add(queue.name())));
    }
    return queues;
  }

  /** Whether it surely loads the Rails app in its directory, and no file that we have missed. */
  private boolean isStockRails() {
    return app.flags().runs("sidekiq")
        && Files.exists(app.directory().resolve("config/application.rb"))
        && app.flags().words().stream()
            .noneMatch(word -> word.matches("cd|-[rC].*|--(require|config).*|.*\\$.*"));
  }

  /** The gem whose periodic jobs fire only while some worker runs, if the app has one. */
  public Optional<String> scheduler() {
    return SCHEDULER_GEM
        .matcher(gems())
        .results()
        .map(gem -> gem.group(1))
        .findFirst()
        .or(() -> Optional.of("sidekiq-scheduler").filter(any -> config().schedules()));
  }

  private String gems() {
    return Stream.of("Gemfile.lock", "gems.locked", "Gemfile")
        .flatMap(name -> WorkerApp.text(app.directory().resolve(name)).stream())
        .findFirst()
        .orElse("");
  }

  private Optional<Path> path(String... option) {
    return app.flags()
        .value(option)
        .filter(name -> name.matches("[ -~]+"))
        .map(app.directory()::resolve);
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(app.environment().get(name));
  }
}
