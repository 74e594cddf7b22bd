package dev.queueautoscale.web.api;

import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.HistoryException;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.application.history.Window;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.web.http.Query;
import dev.queueautoscale.web.http.Response;
import dev.queueautoscale.web.http.WebServer.Route;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The paths that read this manager's history. */
public record HistoryRoutes(History history, Supplier<Instant> now) {
  private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

  public Map<String, Route> routes() {
    return Map.of(
        "/api/history/curves", query -> answer(query, this::curves),
        "/api/history/events", query -> answer(query, this::events),
        "/api/history/totals", query -> answer(query, this::totals));
  }

  private Optional<?> curves(Query query) {
    String name = query.get("name").orElseThrow(() -> new BadInputException("give name=WORKLOAD"));
    return history.curves(
        new Subject(name, query.get("queue").orElse("")),
        window(query),
        number(query, "points", 10, 2000).orElse(360));
  }

  private Optional<?> events(Query query) {
    int limit = number(query, "limit", 1, 2000).orElse(200);
    return Optional.of(history.events(query.get("name"), window(query), kinds(query), limit));
  }

  private Optional<?> totals(Query query) {
    return history.totals(query.get("name").orElse(History.CLUSTER), window(query));
  }

  /** As JSON, or else with the status and the sentence that say why not. */
  public static Response answer(Query query, Function<Query, Optional<?>> read) {
    try {
      return read.apply(query)
          .map(Response::json)
          .orElse(Response.text(404, "nothing is known under that name"));
    } catch (BadInputException e) {
      return Response.text(400, String.valueOf(e.getMessage()));
    } catch (HistoryException e) {
      return Response.text(503, String.valueOf(e.getMessage()));
    }
  }

  public Window window(Query query) {
    Instant to = moment(query, "to").orElseGet(now);
    Duration since = Duration.ofSeconds(number(query, "since", 1, 999_999_999).orElse(3600));
    Instant from = moment(query, "from").orElseGet(() -> Window.last(since, to).from());
    if (from.isAfter(to)) {
      throw new BadInputException("from must not be after to");
    }
    return new Window(from, to);
  }

  private static Optional<Instant> moment(Query query, String name) {
    return query
        .get(name)
        .map(
            text ->
                parse(text)
                    .filter(at -> !at.isBefore(Instant.EPOCH) && at.isBefore(LATEST))
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                name
                                    + " must be Unix seconds, or a time like 2026-01-31T08:00:00Z")));
  }

  private static Optional<Instant> parse(String text) {
    try {
      // An offset's plus sign that was not escaped arrives as a space.
      return Optional.of(
          text.matches("\\d{1,10}(\\.\\d{1,20})?")
              ? Seconds.instant(Double.parseDouble(text))
              : OffsetDateTime.parse(text.replace(' ', '+')).toInstant());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static Optional<Integer> number(Query query, String name, int least, int most) {
    Optional<Integer> value =
        query.get(name).map(text -> text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1);
    if (value.filter(number -> number < least || number > most).isPresent()) {
      throw new BadInputException(name + " must be a whole number from " + least + " to " + most);
    }
    return value;
  }

  private static Set<Happening.Kind> kinds(Query query) {
    Set<Happening.Kind> all = EnumSet.allOf(Happening.Kind.class);
    Set<Happening.Kind> kinds = EnumSet.noneOf(Happening.Kind.class);
    for (String name : query.get("kinds").map(text -> text.split(",", -1)).orElse(new String[0])) {
      kinds.add(
          Names.parse(Happening.Kind.class, name.strip())
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "kinds must be some of " + all.stream().map(Names::of).toList())));
    }
    return kinds.isEmpty() ? all : kinds;
  }
}
