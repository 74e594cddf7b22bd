package dev.queueautoscale.bootstrap.output;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/** The operator's log: a line per change, and none for a tick that changes nothing. */
public final class ConsoleLog implements EventSink {
  /** How a line is written. */
  public enum Format {
    TEXT,
    JSON
  }

  private final Consumer<String> out;
  private final InstantSource wallClock;
  private final Format format;

  public ConsoleLog(Consumer<String> out, InstantSource wallClock, Format format) {
    this.out = out;
    this.wallClock = wallClock;
    this.format = format;
  }

  @Override
  public void accept(Event event) {
    if (!(event instanceof Event.WorkerOutput output)) {
      EventMessages.of(event).ifPresent(line -> write(line, event.getClass().getSimpleName()));
    } else if (format == Format.JSON) {
      out.accept(
          json(
                  new EventMessages.Line(
                      EventMessages.Level.INFO, output.workload(), output.line()),
                  "WorkerOutput")
              .put("pid", output.pid())
              .toString());
    } else {
      out.accept(time() + " [" + output.workload() + " " + output.pid() + "] " + output.line());
    }
  }

  public void note(String message) {
    write(new EventMessages.Line(EventMessages.Level.INFO, "", message), "");
  }

  public void error(String message) {
    write(new EventMessages.Line(EventMessages.Level.ERROR, "", message), "");
  }

  private void write(EventMessages.Line line, String event) {
    out.accept(
        format == Format.JSON
            ? json(line, event).toString()
            : time()
                + " "
                + String.format("%-5s ", line.level())
                + Text.plain(
                    (line.workload().isEmpty() ? "" : line.workload() + ": ") + line.message()));
  }

  private ObjectNode json(EventMessages.Line line, String event) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("time", wallClock.instant().truncatedTo(ChronoUnit.MILLIS).toString())
            .put("level", Names.of(line.level()));
    if (!event.isEmpty()) {
      json.put("event", event);
    }
    if (!line.workload().isEmpty()) {
      json.put("workload", line.workload());
    }
    return json.put("message", line.message());
  }

  private Instant time() {
    return wallClock.instant().truncatedTo(ChronoUnit.SECONDS);
  }
}
