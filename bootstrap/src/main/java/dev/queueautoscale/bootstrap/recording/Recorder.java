package dev.queueautoscale.bootstrap.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.bootstrap.input.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Appends each observation to a file that {@code replay} reads. */
public final class Recorder implements EventSink, AutoCloseable {
  private final Path file;
  private final EventSink log;
  private final OutputStream out;
  private boolean broken;

  public Recorder(Path file, EventSink log) {
    this.file = file;
    this.log = log;
    try {
      out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw BadInputException.cannot("record to", file, e);
    }
  }

  @Override
  public void accept(Event event) {
    if (!broken && event instanceof Event.ScalingDecisionMade made) {
      try {
        out.write((JsonLines.observation(made.observation()) + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        // Writing on after half a line would spoil all that follows.
        broken = true;
        log.accept(
            new Event.ListenerFailed(
                "the recording " + file, "has stopped: " + BadInputException.reason(e)));
      }
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
