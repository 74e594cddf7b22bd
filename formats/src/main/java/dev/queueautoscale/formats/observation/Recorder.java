package dev.queueautoscale.formats.observation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * Appends each observation to a file that {@code replay} reads. A full file makes way, as {@code
 * FILE.1}.
 */
public final class Recorder implements EventSink, AutoCloseable {
  private final Path file;
  private final long mostBytes;
  private final EventSink log;
  private OutputStream out;
  private long size;
  private boolean broken;

  public Recorder(Path file, long mostBytes, EventSink log) {
    this.file = file;
    this.mostBytes = mostBytes;
    this.log = log;
    try {
      out = open(file);
      size = Files.size(file);
    } catch (IOException e) {
      throw BadInputException.cannot("record to", file, e);
    }
  }

  @Override
  public void accept(Event event) {
    if (!broken && event instanceof Event.ScalingDecisionMade made) {
      try {
        write(ObservationJson.line(made.observation()).getBytes(UTF_8));
      } catch (IOException e) {
        broken = true;
        dropUnfinishedLine();
        log.accept(
            new Event.ListenerFailed(
                "the recording " + file, "has stopped: " + BadInputException.reason(e)));
      }
    }
  }

  private void write(byte[] line) throws IOException {
    if (size + line.length > mostBytes && Files.isRegularFile(file)) {
      out.close();
      Files.move(
          file,
          file.resolveSibling(file.getFileName() + ".1"),
          StandardCopyOption.REPLACE_EXISTING);
      out = open(file);
      size = 0;
    }
    out.write(line);
    size += line.length;
  }

  /** Half a line would spoil the file, and all that a later run appends. */
  private void dropUnfinishedLine() {
    try {
      if (Files.isRegularFile(file)) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.truncate(size);
        }
      }
    } catch (IOException e) {
      // The log says that it has stopped, and replay names the line.
    }
  }

  private static OutputStream open(Path file) throws IOException {
    return Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
