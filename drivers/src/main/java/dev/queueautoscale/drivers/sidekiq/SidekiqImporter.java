package dev.queueautoscale.drivers.sidekiq;

import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppFiles;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Importer;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.drivers.api.importing.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Imports Sidekiq's command lines, and its {@code sidekiq.yml}. */
public final class SidekiqImporter implements Importer {
  private static final String DRIVER = "sidekiq";
  private static final String[] STAGE_VARIABLES = {"APP_ENV", "RAILS_ENV", "RACK_ENV"};

  /** Ruby on such a line sets one value or loads a file, and so can't add a queue. */
  private static final Pattern ONE_SETTING =
      Pattern.compile("\\s*:?(?!queues:)\\w+:\\s.*|<%-? *require[^;]*%>\\s*");

  @Override
  public List<String> files() {
    return List.of("config/sidekiq.yml", "config/sidekiq.yml.erb", "sidekiq.yml");
  }

  @Override
  public Optional<List<ImportedPool>> read(Path file, Program app, ImportContext context) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    if (!name.matches(".*\\.ya?ml(\\.erb)?")) {
      return Optional.empty();
    }
    String text = WorkerApp.text(file).orElse("");
    if (!Pattern.compile("\\b(queues|concurrency)\\W?:").matcher(text).find()) {
      // A mistake in the YAML is the better thing to report.
      SidekiqFile.read(file, "", Map.of());
      if (!name.contains(DRIVER) || text.toLowerCase(Locale.ROOT).contains("queues")) {
        throw app.origin().problem("has neither :queues: nor :concurrency:, as a sidekiq.yml does");
      }
    }
    String path = ConfigText.literal(app.directory().relativize(file).toString());
    return pools(app.withWords(command(app, context, "-C", path)), context);
  }

  @Override
  public List<ImportedPool> usual(Program app, ImportContext context) {
    String gems = WorkerApp.text(app.directory().resolve("Gemfile")).orElse("");
    if (!Pattern.compile("(?m)^\\h*gem[ (]+[\"']sidekiq").matcher(gems).find()) {
      return List.of();
    }
    Program worker = app.withWords(command(app, context));
    return pools(worker, context).orElseThrow().get(0).andAnyOther();
  }

  @Override
  public Optional<List<ImportedPool>> pools(Program program, ImportContext context) {
    return Arguments.after("sidekiq", program.words())
        .map(arguments -> List.of(pool(program, arguments, context)));
  }

  /** Without a word on its environment, Sidekiq would run a server's jobs in development. */
  private static List<String> command(Program app, ImportContext context, String... options) {
    List<String> words = new ArrayList<>();
    if (Files.exists(app.directory().resolve("Gemfile"))) {
      words.addAll(List.of("bundle", "exec"));
    }
    String stage =
        context
            .variables(app)
            .firstSet(STAGE_VARIABLES)
            .map(name -> ConfigText.literal(context.variables(app).all().getOrDefault(name, "")))
            .orElse("production");
    words.addAll(List.of("sidekiq", "-e", stage));
    words.addAll(List.of(options));
    return words;
  }

  private static ImportedPool pool(Program program, Arguments arguments, ImportContext context) {
    AppVariables variables = context.variables(program);
    keepInForeground(program, arguments, context);
    List<SidekiqFile.WeightedQueue> queues = takeQueues(arguments, variables);
    List<String> known = arguments.words().stream().map(variables::peek).toList();

    SidekiqApp app =
        new SidekiqApp(new WorkerApp(Flags.of(known), program.directory(), variables.all()));
    Optional<Path> file =
        arguments
            .value("-C", "--config")
            .map(path -> program.directory().resolve(variables.value(path)))
            .or(app::configFile);
    if (file.isPresent() && !Files.isRegularFile(file.get())) {
      throw program
          .origin()
          .problem("names " + file.get() + ", which is not there; run init where the app is");
    }
    SidekiqFile config =
        file.map(path -> SidekiqFile.read(path, app.stage(), variables.all()))
            .orElse(SidekiqFile.NONE);
    if (app.stage().equals("development")) {
      context.note(
          program.origin(), "runs in development; on a server, set RAILS_ENV and run init again");
    }
    boolean hidden =
        queues.isEmpty() && file.isPresent() && hidesQueues(file.get(), config, context);
    if (queues.isEmpty()) {
      queues = queuesIn(config);
      if (file.isPresent() && config.main().queues().isEmpty()) {
        context.note(
            Origin.of(file.get()),
            "names no queues for " + app.stage() + ", so only 'default' is served");
      }
    }
    if (!hidden) {
      addQueues(arguments, queues);
    }
    List<String> names = queues.stream().map(SidekiqFile.WeightedQueue::name).distinct().toList();
    Program worker = program.withWords(arguments.words());
    if (arguments.value("-e", "--environment").isEmpty()) {
      worker = passedOn(worker, variables.firstSet(STAGE_VARIABLES));
    }
    ImportedPool pool = onItsRedis(worker, names, variables);
    boolean capsules = !config.capsules().isEmpty();
    if (capsules) {
      context.note(
          program.origin(), "one worker is kept, since the queues of its capsules are not watched");
    }
    return capsules || hidden ? pool.keepingOneWorker() : pool;
  }

  private static void keepInForeground(
      Program program, Arguments arguments, ImportContext context) {
    boolean daemon = arguments.drop("-d", "--daemon");
    if (!arguments.take("-P", "--pidfile").isEmpty() || daemon) {
      context.note(
          program.origin(), "--daemon and --pidfile are left out: workers are our children");
    }
  }

  private static List<SidekiqFile.WeightedQueue> takeQueues(
      Arguments arguments, AppVariables variables) {
    List<SidekiqFile.WeightedQueue> queues = new ArrayList<>();
    for (String option : arguments.take("-q", "--queue")) {
      List<String> parts = variables.items(option, ",");
      int weight = parts.size() > 1 ? SidekiqFile.count(parts.get(1)).orElse(0) : 0;
      parts.stream()
          .limit(1)
          .forEach(name -> queues.add(new SidekiqFile.WeightedQueue(name, weight)));
    }
    return queues;
  }

  private static List<SidekiqFile.WeightedQueue> queuesIn(SidekiqFile config) {
    List<SidekiqFile.WeightedQueue> queues = new ArrayList<>();
    for (SidekiqFile.WeightedQueue queue : config.main().queues()) {
      queues.add(new SidekiqFile.WeightedQueue(ConfigText.literal(queue.name()), queue.weight()));
    }
    return queues.isEmpty() ? List.of(new SidekiqFile.WeightedQueue("default", 0)) : queues;
  }

  /** The placeholder keeps an order, but has no place for weights. */
  private static void addQueues(Arguments arguments, List<SidekiqFile.WeightedQueue> queues) {
    if (queues.stream().allMatch(queue -> queue.weight() == 0)) {
      arguments.add("-q", Placeholder.QUEUE);
      return;
    }
    for (SidekiqFile.WeightedQueue queue : queues) {
      arguments.add("-q", queue.name() + "," + Math.max(1, queue.weight()));
    }
  }

  private static boolean hidesQueues(Path file, SidekiqFile config, ImportContext context) {
    List<String> lines = WorkerApp.text(file).orElse("").lines().toList();
    Optional<Integer> line =
        config.rubyLines().stream()
            .filter(number -> !ONE_SETTING.matcher(lines.get(number - 1)).matches())
            .findFirst();
    line.ifPresent(
        number ->
            context.note(
                Origin.of(file).at(number),
                "its Ruby was not run, and may add queues; one worker is kept for them. List them all, and lower min"));
    return line.isPresent();
  }

  private static ImportedPool onItsRedis(
      Program program, List<String> queues, AppVariables variables) {
    Path initializer = program.directory().resolve("config/initializers/sidekiq.rb");
    Optional<String> coded = AppFiles.urlIn(initializer, "\\burl:|:url *=>", variables);
    Optional<String> name = variables.firstSet(variables.get("REDIS_PROVIDER").orElse("REDIS_URL"));
    Store store =
        coded
            .map(url -> Store.at(DRIVER, url).doubting("url is read from " + initializer))
            .or(() -> name.map(found -> Store.at(DRIVER, ConfigText.Reference.to(found))))
            .orElse(Store.assumed(DRIVER, "${REDIS_URL:-redis://localhost:6379}"));
    Matcher namespace =
        Pattern.compile("(?m)^[^#\\n]*\\bnamespace(?::| *=>) *[\"']([\\w:.-]+)[\"']")
            .matcher(WorkerApp.text(initializer).orElse(""));
    Program told = passedOn(program, name);
    return ImportedPool.of(
        told, namespace.find() ? store.with(Store.PREFIX, namespace.group(1)) : store, queues);
  }

  /** The variable may come from a .env that only the old supervisor loaded. */
  private static Program passedOn(Program program, Optional<String> variable) {
    return variable
        .map(name -> program.withVariable(name, ConfigText.Reference.to(name)))
        .orElse(program);
  }
}
