package dev.queueautoscale.drivers.symfony;

import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;
import dev.queueautoscale.drivers.api.DotEnv;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Imports {@code messenger:consume}, and the transports of an app that has no worker yet. */
public final class SymfonyImporter implements Importer {
  private static final String DATABASE = "DATABASE_URL";
  private static final String BROKER = "MESSENGER_TRANSPORT_DSN";

  @Override
  public List<ImportedPool> usual(Program app, ImportContext context) {
    Program worker = app.withWords(SymfonyWorkers.command(Placeholder.QUEUE));
    SymfonyApp symfony = appOf(worker, context);
    Path file = app.directory().resolve("config/packages/messenger.yaml");
    if (symfony.transports().isEmpty() && Files.isRegularFile(file)) {
      context.note(Origin.of(file), "not imported: it has no transports, or is not valid YAML");
    }
    return symfony.transports().values().stream()
        .filter(transport -> !transport.holdsFailures() && !transport.scheme().equals("sync"))
        .flatMap(transport -> pool(worker, List.of(transport.name()), symfony, context).stream())
        .toList();
  }

  @Override
  public Optional<List<ImportedPool>> pools(Program program, ImportContext context) {
    return Arguments.after("messenger:consume", program.words())
        .map(arguments -> pools(program, arguments, context));
  }

  private static List<ImportedPool> pools(
      Program given, Arguments arguments, ImportContext context) {
    SymfonyApp symfony = appOf(given, context);
    List<String> names = arguments.takeOperands(SymfonyApp.FLAGS);
    if (arguments.drop("--all") || names.isEmpty()) {
      names =
          symfony.transports().values().stream()
              .filter(each -> !each.holdsFailures() && !each.scheme().equals("sync"))
              .map(Transport::name)
              .toList();
      context.note(
          given.origin(),
          "its transports are listed, without failure transports and schedules; add new ones here");
    }
    arguments.add(Placeholder.QUEUE);
    return pool(given.withWords(arguments.words()), names, symfony, context).stream().toList();
  }

  private static Optional<ImportedPool> pool(
      Program worker, List<String> names, SymfonyApp app, ImportContext context) {
    List<Transport> transports =
        names.stream().flatMap(name -> Stream.ofNullable(app.transports().get(name))).toList();
    Optional<Store> store = store(transports, app, context.variables(worker));
    if (names.isEmpty() || store.isEmpty()) {
      context.note(worker.origin(), "not imported: no driver reads all of its transports " + names);
      return Optional.empty();
    }
    ImportedPool pool = ImportedPool.of(worker, store.get(), names);
    return Optional.of(
        names.stream().anyMatch(SymfonyWorkers::isSchedule) && worker.count().isEmpty()
            ? pool.withSize(
                new ImportedPool.Size(Optional.empty(), Optional.of("1"), Optional.empty()))
            : pool);
  }

  private static Optional<Store> store(
      List<Transport> transports, SymfonyApp app, AppVariables variables) {
    if (!transports.isEmpty()
        && transports.stream().allMatch(each -> RabbitUrl.isOne(each.dsn()))) {
      return Optional.of(
          Store.at(SymfonyDriver.NAME, brokerUrl(transports.get(0).dsn(), variables)));
    }
    if (!transports.stream().allMatch(each -> each.scheme().matches(Doctrine.SCHEME + "|"))) {
      return Optional.empty();
    }
    Store store = Store.at(SymfonyDriver.NAME, databaseUrl(app, variables));
    for (String table :
        transports.stream().flatMap(each -> each.option("table_name").stream()).limit(1).toList()) {
      store = store.with(Doctrine.TABLE.name(), ConfigText.literal(table));
    }
    boolean usual =
        !transports.isEmpty()
            && transports.stream().allMatch(each -> each.dsn().matches("doctrine://default\\b.*"));
    return Optional.of(
        usual ? store : store.doubting("its transports are taken to be in " + DATABASE));
  }

  /** An app's transports often add to one variable, which names the broker and its vhost. */
  private static String brokerUrl(String dsn, AppVariables variables) {
    return variables
        .get(BROKER)
        .filter(url -> dsn.startsWith(url) && url.matches(".*://[^/]*/.+"))
        .map(any -> ConfigText.Reference.to(BROKER))
        .orElse(ConfigText.literal(dsn));
  }

  /**
   * The variable stays one unless a file other than {@code .env} sets it, or Symfony changes it.
   */
  private static String databaseUrl(SymfonyApp app, AppVariables variables) {
    String url =
        app.variables()
            .getOrDefault(DATABASE, "")
            .replaceFirst(
                "/%kernel\\.project_dir%",
                Matcher.quoteReplacement(app.app().directory().toString()));
    return url.equals(variables.get(DATABASE).orElse(""))
        ? ConfigText.Reference.to(DATABASE)
        : ConfigText.literal(url);
  }

  /** Without what {@code .env} adds to the program's variables, since other files overrule that. */
  private static SymfonyApp appOf(Program program, ImportContext context) {
    Map<String, String> environment = new HashMap<>(context.variables(program).all());
    environment.entrySet().removeAll(DotEnv.of(program.directory(), Map.of()).entrySet());
    return new SymfonyApp(
        new WorkerApp(Flags.of(program.words()), program.directory(), environment));
  }
}
