package dev.queueautoscale.drivers.symfony;

import static java.time.Duration.ofHours;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.store.NamedFaults;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.source.QueueQuery;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Messenger's transports in a table of a database. */
record Doctrine(SqlConnection database, String table) implements Connection, Routes.Layout {
  static final String SCHEME = "doctrine";
  static final String USUAL_TABLE = "messenger_messages";
  static final Key<String> TABLE =
      Key.text("table", "The Doctrine transport's table_name.").withDefault(USUAL_TABLE);

  private static final Duration USUAL_REDELIVERY = ofHours(1);
  private static final long USUAL_DELAYED_CHECK_MILLIS = 60_000;

  static Optional<Doctrine> of(Section block, DriverContext context, Collection<SymfonyApp> apps) {
    String table = block.get(TABLE);
    // Too long a time only delays the rescue of a dead worker's job.
    Duration redeliverAfter =
        apps.stream()
            .flatMap(app -> app.transports().values().stream())
            .filter(transport -> !transport.holdsFailures())
            .map(
                transport ->
                    number(transport, "redeliver_timeout")
                        .map(Duration::ofSeconds)
                        .orElse(USUAL_REDELIVERY))
            .max(Comparator.naturalOrder())
            .orElse(USUAL_REDELIVERY);
    QueueQuery query = query(table, redeliverAfter);
    return SqlConnection.database(block, context)
        .map(found -> new Doctrine(new SqlConnection(found, query, "table " + table, true), table));
  }

  static Optional<Set<String>> detect(Database database) throws IOException {
    return SqlConnection.detect(database, USUAL_TABLE, query(USUAL_TABLE, USUAL_REDELIVERY));
  }

  static QueueQuery query(String table, Duration redeliverAfter) {
    return new NamedFaults(
        new MessagesTable(table, redeliverAfter),
        "check url and table, or run messenger:setup-transports");
  }

  @Override
  public String queue(Transport transport) {
    return transport.option("queue_name").orElse("default");
  }

  @Override
  public Optional<String> objection(Transport transport) {
    String scheme = transport.scheme();
    if (!scheme.isEmpty() && !scheme.equals(SCHEME)) {
      return Optional.of("is on " + scheme + "://, and not in this database");
    }
    return Optional.of(transport.option("table_name").orElse(USUAL_TABLE))
        .filter(own -> !own.contains("%") && !("." + table).endsWith("." + own))
        .map(own -> "is in another table; give it a connection with table: " + own);
  }

  @Override
  public String location() {
    return database.location();
  }

  @Override
  public QueueSource open() {
    return database.open();
  }

  @Override
  public String description() {
    return database.description();
  }

  @Override
  public boolean listsQueues() {
    return true;
  }

  /** On PostgreSQL an idle worker waits to be notified, which a job that falls due doesn't do. */
  @Override
  public void check(CommandCheck check) {
    SymfonyApp app = new SymfonyApp(check.app());
    List<String> consumed = app.consumed();
    long sla = check.settings().sla().target().toMillis();
    boolean slow =
        app.transports().values().stream()
            .filter(each -> consumed.contains(each.name()) || consumed.contains("*"))
            .filter(each -> !each.option("use_notify").orElse("").matches("false|0"))
            .anyMatch(
                each ->
                    2 * number(each, "check_delayed_interval").orElse(USUAL_DELAYED_CHECK_MILLIS)
                        >= sla);
    check.warnIf(
        slow && location().startsWith("postgres"),
        "idle workers look for delayed and retried messages too seldom for the SLA; set the transport's option check_delayed_interval: 1000");
  }

  private static Optional<Long> number(Transport transport, String option) {
    return transport.option(option).filter(text -> text.matches("\\d{1,9}")).map(Long::valueOf);
  }
}
