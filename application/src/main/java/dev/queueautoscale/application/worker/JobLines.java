package dev.queueautoscale.application.worker;

import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** Follows the lines with which one worker marks the start and the end of its jobs. */
final class JobLines {
  /** The latest of them. */
  enum Mark {
    NONE,
    START,
    END,
    /** The end of a job that another may have run inside itself, and so perhaps not of all work. */
    INNER_END
  }

  private Mark mark = Mark.NONE;
  private Instant markedAt = Instant.MIN;
  private long open;

  void read(List<String> lines, Pattern start, Pattern end, Instant now) {
    for (String line : lines) {
      if (start.matcher(line).find()) {
        open++;
        mark = Mark.START;
        markedAt = now;
      } else if (open > 0 && end.matcher(line).find()) {
        open--;
        mark = open == 0 ? Mark.END : Mark.INNER_END;
        markedAt = now;
      }
    }
  }

  Mark mark() {
    return mark;
  }

  Instant markedAt() {
    return markedAt;
  }
}
