package dev.queueautoscale.bootstrap.output;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.domain.text.Figures;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Writes lines on a thread of its own, so that a reader that stalls can't stall the loop. */
public final class BackgroundLines implements Consumer<String>, AutoCloseable {
  static final int MOST_CHARACTERS_WAITING = 4 << 20;
  private static final Duration LAST_CALL = ofSeconds(2);

  private final PrintWriter out;
  private final ConsoleLog direct;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(DaemonThreads.named("log"));
  private final AtomicLong waiting = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();

  public BackgroundLines(PrintWriter out, ConsoleLog.Format format) {
    this.out = out;
    this.direct = new ConsoleLog(line -> out.print(line + "\n"), InstantSource.system(), format);
  }

  @Override
  public void accept(String line) {
    if (waiting.get() > MOST_CHARACTERS_WAITING || thread.isShutdown()) {
      dropped.incrementAndGet();
      return;
    }
    waiting.addAndGet(line.length());
    thread.execute(() -> write(line));
  }

  private void write(String line) {
    out.print(line + "\n");
    if (waiting.addAndGet(-line.length()) == 0) {
      long lost = dropped.getAndSet(0);
      if (lost > 0) {
        direct.error(
            Figures.count(lost, "line") + " dropped, since the log was not being read fast enough");
      }
      out.flush();
    }
  }

  @Override
  public void close() {
    DaemonThreads.finish(thread, LAST_CALL);
  }
}
