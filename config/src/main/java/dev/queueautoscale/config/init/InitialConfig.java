package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.drivers.BuiltInDrivers;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.drivers.store.RabbitConnection;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.formats.text.WorkingDirectory;
import dev.queueautoscale.host.launch.HostProgramRunner;
import dev.queueautoscale.host.launch.Programs;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The config that {@code init} writes. */
public final class InitialConfig {
  /** More of a store's queues than this are left to discovery, which keeps the file short. */
  private static final int MOST_LISTED = 20;

  /** What the user asks for. An empty {@code command} stands for the app's or the usual one. */
  public record Request(
      List<Path> from,
      Optional<String> url,
      Optional<String> managementUrl,
      Optional<String> driver,
      Optional<String> prefix,
      Optional<String> user,
      List<String> command) {}

  private final Map<String, Driver> drivers = new LinkedHashMap<>();
  private final Request request;
  private final Surroundings context;
  private final Path working;
  private final Path directory;
  private final AppImport app;
  private final Set<String> doubts = new HashSet<>();

  private InitialConfig(Path file, Request request, Map<String, String> environment) {
    BuiltInDrivers.all(new HostProgramRunner())
        .forEach(driver -> drivers.put(driver.name(), driver));
    this.request = request;
    this.context = new Surroundings(environment, request.user());
    this.working = AppDirectory.lasting(WorkingDirectory.asEntered(Path.of("")));
    this.directory = requireNonNull(AppDirectory.lasting(working.resolve(file)).getParent());
    this.app = new AppImport(context, this::wanted);
  }

  /** Writes a new file. Returns what to tell the user, a line each. */
  public static List<String> write(Path file, Request request, Map<String, String> environment)
      throws IOException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw exists(file);
    }
    try {
      return new InitialConfig(file, request, environment).write(file);
    } catch (InvalidPathException e) {
      throw new BadInputException("a path has letters that this locale lacks; set LANG=C.UTF-8");
    }
  }

  private List<String> write(Path file) throws IOException {
    AppImport.Found found = find();
    DistinctPools plan =
        DistinctPools.of(
            found.pools().stream()
                .map(this::onItsStore)
                .filter(this::discoverable)
                .map(this::stoppedSafely)
                .toList(),
            context);
    plan.pools().forEach(pool -> noteWhatIsMissing(pool.program()));
    SafeValues safe = new SafeValues(context);
    String text = new ConfigWriter(context, safe, drivers, directory).text(plan);
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw exists(file);
    } catch (IOException e) {
      throw BadInputException.cannot("write", file, e);
    }
    return report(file, found, plan, safe);
  }

  /** The app's own files know best. A store shows only the queues that have jobs just now. */
  private AppImport.Found find() throws IOException {
    StoreDetector detector = new StoreDetector(drivers.values(), context.environment());
    detector.validate(request.url(), request.managementUrl(), request.driver());
    if (!request.from().isEmpty()) {
      List<Path> files =
          request.from().stream().map(file -> AppDirectory.lasting(working.resolve(file))).toList();
      return Optional.of(app.from(files, working))
          .filter(found -> !found.pools().isEmpty())
          .orElseThrow(() -> nothing("found no worker to import in " + listed(request.from())));
    }
    Optional<AppImport.Found> found =
        request.command().isEmpty() ? inTheApp(app::in) : Optional.empty();
    if (found.isEmpty() && request.url().isPresent()) {
      found =
          detector
              .detect(
                  request.url().get(), request.managementUrl(), request.driver(), request.prefix())
              .map(this::inTheStore);
    }
    return found
        .or(() -> inTheApp(app::usual).map(this::withGivenCommand))
        .orElseThrow(
            () ->
                nothing(
                    request.url().isPresent()
                        ? "found no queues in the store, where empty ones leave no trace; run init in the app's directory, push a job first, or name the framework with --driver"
                        : "found no workers in "
                            + working
                            + "; run init in the app's directory, or give it --from FILE or --url URL"));
  }

  private Optional<AppImport.Found> inTheApp(Function<Path, Optional<AppImport.Found>> search) {
    return Stream.of(working, directory)
        .distinct()
        .flatMap(path -> search.apply(path).stream())
        .findFirst();
  }

  private AppImport.Found inTheStore(StoreDetector.Result found) {
    WorkerType workers = found.driver().workers();
    Store store = new Store(found.driver().name(), Map.of(), Optional.empty());
    // Where a prefix has no fixed default, even an empty one must be written.
    boolean guessesPrefix =
        found.driver().keys().stream()
            .anyMatch(key -> key.name().equals(Store.PREFIX) && key.defaultValue().isEmpty());
    if (!found.prefix().isEmpty() || (guessesPrefix && !found.queues().isEmpty())) {
      store = store.with(Store.PREFIX, ConfigText.literal(found.prefix()));
    }
    List<String> command =
        request.command().isEmpty() ? workers.usualCommand(directory) : givenCommand();
    Program program =
        Program.in(directory, Origin.of(directory), request.user()).withWords(command);
    List<String> queues =
        new ArrayList<>(
            found.queues().stream().filter(Catalog::harmless).limit(MOST_LISTED).toList());
    if (!takesQueue(command) && workers.allQueues().isPresent()) {
      queues = List.of(workers.allQueues().get());
    } else if (queues.isEmpty()) {
      queues.add(workers.usualQueue());
    }
    if (workers.isFramework() && takesQueue(command)) {
      queues.add(ImportedPool.ANY_QUEUE);
    }
    ImportedPool pool = ImportedPool.of(program, store, queues);
    return new AppImport.Found(
        List.of(), queues.stream().map(queue -> pool.withQueues(List.of(queue))).toList());
  }

  private AppImport.Found withGivenCommand(AppImport.Found found) {
    if (request.command().isEmpty()) {
      return found;
    }
    List<ImportedPool> pools =
        found.pools().stream()
            .filter(
                pool ->
                    takesQueue(request.command())
                        || !pool.queues().contains(ImportedPool.ANY_QUEUE))
            .map(pool -> pool.on(pool.store(), pool.program().withWords(givenCommand())))
            .toList();
    return new AppImport.Found(found.files(), pools);
  }

  private List<String> givenCommand() {
    String literal =
        request.command().stream()
            .map(word -> word.contains("${") ? "${}" : word)
            .collect(joining(" "));
    if (!literal.equals(CommandTemplate.masked(literal))) {
      throw new BadInputException(
          "the command seems to have a password in it; pass it as a variable, quoted from the shell, as in '${REDIS_URL}'");
    }
    return request.command();
  }

  /** Whether the options allow a pool, and its driver can read its store. */
  private boolean wanted(ImportedPool pool) {
    Store store = pool.store();
    Driver driver = driverOf(store);
    Optional<String> objection;
    if (request.driver().map(Names::normalized).filter(not(store.driver()::equals)).isPresent()) {
      objection = Optional.of("its driver is " + store.driver() + ", and --driver names another");
    } else if (request.url().isPresent()) {
      objection =
          Optional.of("its driver is " + store.driver() + ", and --url names another kind of store")
              .filter(any -> !StoreKind.of(request.url().get()).isReadBy(driver));
    } else {
      AppVariables variables = context.variables(pool.program());
      objection =
          // An app's own URL for SQS may hold its keys.
          Optional.of(kindOf(pool))
              .filter(kind -> kind != StoreKind.SQS)
              .flatMap(kind -> StoreDetector.faultOf(variables.peek(store.url()), kind))
              .filter(any -> variables.knows(store.url()))
              .map(fault -> "the URL of its store " + fault + "; give another with --url");
    }
    objection.ifPresent(text -> context.note(pool.program().origin(), "not imported: " + text));
    return objection.isEmpty();
  }

  /** The options overrule what the app's files say. */
  private ImportedPool onItsStore(ImportedPool pool) {
    Store store = pool.store();
    Program program = pool.program();
    if (request.url().map(StoreKind::of).equals(Optional.of(StoreKind.SQS))) {
      store = SqsAddress.parse(request.url().get()).on(store, context.environment());
    } else if (request.url().isPresent()) {
      SafeUrl url = new SafeUrl(StoreDetector.lasting(request.url().get()), context.environment());
      store = url.on(store);
      for (String name : driverOf(store).workers().urlVariable().stream().toList()) {
        program = program.withVariable(name, url.whole());
      }
    }
    for (String doubt : store.doubt().filter(doubts::add).stream().toList()) {
      context.note(program.origin(), doubt + "; see that check finds its jobs");
    }
    for (String prefix : request.prefix().stream().toList()) {
      store = store.with(Store.PREFIX, ConfigText.literal(prefix));
    }
    if (kindOf(pool.on(store, program)) == StoreKind.RABBITMQ) {
      store = withManagementUrl(store, program);
    }
    return pool.on(store, program);
  }

  private Store withManagementUrl(Store store, Program program) {
    String key = RabbitConnection.MANAGEMENT_URL.name();
    if (request.managementUrl().isEmpty() && doubts.add(key)) {
      context.note(
          program.origin(),
          "add "
              + key
              + ", as in http://localhost:15672, so that running jobs are seen and queues discovered");
    }
    return request
        .managementUrl()
        .map(url -> store.with(key, ConfigText.literal(url)))
        .orElse(store);
  }

  /** Not where queues can't be listed, nor among those of a whole AWS account. */
  private boolean discoverable(ImportedPool pool) {
    if (!pool.queues().contains(ImportedPool.ANY_QUEUE)) {
      return true;
    }
    StoreKind kind = kindOf(pool);
    if (kind == StoreKind.SQS) {
      context.note(
          pool.program().origin(),
          "an AWS account holds many apps' queues, so none is discovered; list this app's under queues");
    }
    return kind != StoreKind.SQS
        && (kind != StoreKind.RABBITMQ || request.managementUrl().isPresent());
  }

  private StoreKind kindOf(ImportedPool pool) {
    return StoreKind.of(
        context.variables(pool.program()).peek(pool.store().url()), driverOf(pool.store()));
  }

  /** A signal that was fit for a rare restart would cut a job short at every scale-down. */
  private ImportedPool stoppedSafely(ImportedPool pool) {
    Program program = pool.program();
    Set<Signal> safe = driverOf(pool.store()).workers().stopSignals();
    Optional<String> unsafe =
        program
            .launch()
            .stopSignal()
            .filter(name -> Names.parse(Signal.class, name).filter(safe::contains).isEmpty());
    if (unsafe.isEmpty()) {
      return pool;
    }
    context.note(
        program.origin(),
        "its stop signal " + unsafe.get() + " is left out, since it can cut a job short");
    return pool.on(pool.store(), program.withLaunch(program.launch().withoutStopSignal()));
  }

  private Driver driverOf(Store store) {
    return requireNonNull(drivers.get(store.driver()));
  }

  private void noteWhatIsMissing(Program program) {
    AppVariables variables = context.variables(program);
    String name = variables.peek(program.words().get(0));
    Map<String, String> path =
        variables.get("PATH").map(value -> Map.of("PATH", value)).orElse(Map.of());
    for (String user :
        program.launch().user().filter(variables::knows).map(variables::peek).stream().toList()) {
      if (context.account(user).isEmpty()) {
        context.note(program.origin(), "its user " + user + " is not here");
      }
    }
    if (!Files.isDirectory(program.directory())) {
      context.note(program.origin(), "its directory " + program.directory() + " is not here");
    } else if (Programs.find(new WorkerCommand(List.of(name), program.directory(), path))
        .isEmpty()) {
      context.note(
          program.origin(),
          "the program '"
              + CommandTemplate.masked(name)
              + "' is not here; install it, or mend command");
    }
  }

  private List<String> report(
      Path file, AppImport.Found found, DistinctPools plan, SafeValues safe) {
    long queues =
        plan.pools().stream()
            .flatMap(pool -> pool.queues().stream())
            .filter(not(ImportedPool.ANY_QUEUE::equals))
            .count();
    String names =
        plan.pools().stream()
            .map(pool -> pool.store().driver())
            .distinct()
            .collect(joining(" and "));
    String source = found.files().isEmpty() ? "" : " from " + listed(found.files());
    List<String> lines = new ArrayList<>();
    lines.add(
        "Wrote %s%s for %s, with %s."
            .formatted(file, source, names, Figures.count(queues, "queue")));
    if (found.files().isEmpty() && request.command().isEmpty()) {
      lines.add("The command is a guess; compare it with the worker that you run.");
    }
    if (plan.pools().stream().anyMatch(pool -> pool.size().max().isPresent())) {
      lines.add(
          "Each max is as many workers as run today on this host; raise it where a pool may grow.");
    }
    if (directory.endsWith("current") && Files.isSymbolicLink(directory)) {
      lines.add(
          "The file is in this release only; commit it, or move it out of " + directory + ".");
    }
    if (!context.notes().isEmpty()) {
      lines.add("To review, as listed at the end of the file:");
      context.notes().forEach(note -> lines.add("  " + note));
    }
    if (!safe.needed().isEmpty()) {
      lines.add("Set these variables for queue-autoscale, since the file has no value for them:");
      safe.needed()
          .forEach(
              (name, origin) ->
                  lines.add("  " + name + ", for " + origin.say("").replaceFirst(": $", "")));
    }
    lines.add("Next: queue-autoscale check");
    return lines;
  }

  private BadInputException nothing(String problem) {
    return new BadInputException(
        Stream.concat(Stream.of(Text.plain(problem)), context.notes().stream())
            .collect(joining("\n  ")));
  }

  private static boolean takesQueue(List<String> command) {
    return command.stream().anyMatch(word -> word.contains(Placeholder.QUEUE));
  }

  private static String listed(List<Path> files) {
    return files.stream().map(Path::toString).collect(joining(", "));
  }

  private static BadInputException exists(Path file) {
    return new BadInputException(file + " exists already; name another file with -c");
  }
}
