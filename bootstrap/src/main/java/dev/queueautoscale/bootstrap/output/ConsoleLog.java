package dev.queueautoscale.bootstrap.output;

import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.AsyncAppenderBase;
import ch.qos.logback.core.ContextBase;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.bootstrap.output.LogLine.Level;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.formats.json.PublicJson;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The operator's log: a line per change, and none for a tick that changes nothing. Logback writes
 * it on a thread of its own, so that a reader that stalls can't stall the loop.
 */
public final class ConsoleLog implements EventSink, AutoCloseable {
  static final int MOST_CHARACTERS_WAITING = 4 << 20;

  /** About what a line's time and level take, beside its message. */
  private static final int PREFIX_CHARACTERS = 32;

  /** Logback allocates its whole queue at the start. */
  private static final int MOST_LINES_WAITING = 1 << 15;

  private static final int CLOSE_WAIT_MILLIS = 2000;

  /** How a line is written. */
  public enum Format {
    TEXT,
    JSON
  }

  private final PrintWriter out;
  private final InstantSource wallClock;
  private final Format format;
  private final AsyncAppenderBase<LogLine> queue = new AsyncAppenderBase<>();

  /**
   * Logback bounds its queue by lines, which differ a thousandfold in size, and counts no drops.
   */
  private final AtomicLong charactersWaiting = new AtomicLong();

  private final AtomicLong dropped = new AtomicLong();

  public ConsoleLog(PrintWriter out, InstantSource wallClock, Format format) {
    this.out = out;
    this.wallClock = wallClock;
    this.format = format;
    AppenderBase<LogLine> printer =
        new AppenderBase<>() {
          @Override
          protected void append(LogLine line) {
            dequeued(line);
          }
        };
    queue.setContext(new ContextBase());
    queue.setName("log");
    queue.setQueueSize(MOST_LINES_WAITING);
    queue.setNeverBlock(true);
    queue.setMaxFlushTime(CLOSE_WAIT_MILLIS);
    queue.addAppender(printer);
    printer.start();
    queue.start();
  }

  @Override
  public void accept(Event event) {
    EventMessages.of(event).ifPresent(message -> enqueue(line(event, message)));
  }

  public void note(String message) {
    enqueue(line(Level.INFO, message));
  }

  public void warn(String message) {
    enqueue(line(Level.WARN, message));
  }

  public void error(String message) {
    enqueue(line(Level.ERROR, message));
  }

  private LogLine line(Event event, EventMessages.Message message) {
    Optional<String> name = Optional.of(event.getClass().getSimpleName());
    OptionalLong pid =
        event instanceof Event.WorkerOutput output
            ? OptionalLong.of(output.pid())
            : OptionalLong.empty();
    return new LogLine(now(), message.level(), name, message.workload(), message.text(), pid);
  }

  private LogLine line(Level level, String message) {
    return new LogLine(
        now(), level, Optional.empty(), Optional.empty(), message, OptionalLong.empty());
  }

  private Instant now() {
    return wallClock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  private synchronized void enqueue(LogLine line) {
    if (charactersWaiting.get() >= MOST_CHARACTERS_WAITING || queue.getRemainingCapacity() == 0) {
      dropped.incrementAndGet();
    } else {
      charactersWaiting.addAndGet(size(line));
      queue.doAppend(line);
    }
  }

  private void dequeued(LogLine line) {
    print(line);
    if (charactersWaiting.addAndGet(-size(line)) == 0) {
      long lost = dropped.getAndSet(0);
      if (lost > 0) {
        String lines = Figures.count(lost, "line");
        print(line(Level.ERROR, lines + " dropped, since the log was not being read fast enough"));
      }
      out.flush();
    }
  }

  private void print(LogLine line) {
    out.print((format == Format.JSON ? PublicJson.line(line) : line.text()) + "\n");
  }

  private static int size(LogLine line) {
    return PREFIX_CHARACTERS + line.message().length();
  }

  /** Waits a moment for the last lines to be read. */
  @Override
  public void close() {
    queue.stop();
  }
}
