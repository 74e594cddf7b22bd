package dev.queueautoscale.host.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Follows the file that a worker writes to, and keeps it small. */
public final class OutputTail {
  static final int MOST_BYTES_A_READ = 1 << 20;
  static final int MOST_LINES_A_READ = 2000;
  static final int MOST_BYTES_KEPT = 8 << 20;
  static final int LONGEST_LINE = 16 << 10;

  private final Supplier<Path> location;
  private long offset;

  public OutputTail(Supplier<Path> location, long offset) {
    this.location = location;
    this.offset = offset;
  }

  public long offset() {
    return offset;
  }

  /** The new whole lines, and with {@code last} the unfinished one too. */
  public List<String> read(boolean last) {
    Path file = location.get();
    if (file.toFile().length() == offset) {
      return List.of();
    }
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      long size = channel.size();
      long unread = size < offset ? 0 : offset;
      long from = Math.max(unread, size - MOST_BYTES_A_READ);
      ByteBuffer bytes = ByteBuffer.allocate((int) (size - from));
      int length = Math.max(0, channel.read(bytes, from));
      boolean full = size > MOST_BYTES_KEPT;
      if (full) {
        // The worker appends, so it carries on at the new end.
        channel.truncate(0);
      }
      int end = last || full ? length : afterLastLineBreak(bytes.array(), length);
      offset = full ? 0 : from + end;

      List<String> lines = new ArrayList<>();
      int start = startOfLastLines(bytes.array(), end);
      if (from + start > unread) {
        lines.add("(" + (from + start - unread) + " bytes of output skipped)");
      }
      new String(bytes.array(), start, end - start, UTF_8)
          .lines()
          .map(OutputTail::shortened)
          .forEach(lines::add);
      return lines;
    } catch (IOException e) {
      return List.of();
    }
  }

  private static int afterLastLineBreak(byte[] bytes, int length) {
    int end = length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }

  private static int startOfLastLines(byte[] bytes, int end) {
    int lines = 0;
    for (int at = end - 2; at >= 0; at--) {
      if ((bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n'))
          && ++lines == MOST_LINES_A_READ) {
        return at + 1;
      }
    }
    return 0;
  }

  private static String shortened(String line) {
    return line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line;
  }
}
