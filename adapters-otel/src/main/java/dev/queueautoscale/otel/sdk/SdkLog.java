package dev.queueautoscale.otel.sdk;

import dev.queueautoscale.formats.text.Text;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Passes the SDK's complaints, such as a failed export, to our log: once each, with no stack trace.
 */
final class SdkLog extends Handler {
  private static final Logger SDK = Logger.getLogger("io.opentelemetry");
  private static final int MOST_KINDS = 20;

  private final Consumer<String> problems;
  private final Set<String> said = new HashSet<>();

  private SdkLog(Consumer<String> problems) {
    this.problems = problems;
  }

  static void sendTo(Consumer<String> problems) {
    SDK.setUseParentHandlers(false);
    SDK.setLevel(Level.WARNING);
    SDK.addHandler(new SdkLog(problems));
  }

  @Override
  public synchronized void publish(LogRecord record) {
    String message = String.valueOf(record.getMessage()).replaceAll("://[^/\\s]*@", "://***@");
    if (said.size() < MOST_KINDS && said.add(message)) {
      problems.accept("OpenTelemetry: " + Text.plain(message));
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
