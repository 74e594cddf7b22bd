package dev.queueautoscale.sim.trace;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Makes every line end a line feed. The CSV library takes one kind for a whole file, and joined
 * files mix them.
 */
final class LineEnds extends FilterReader {
  private boolean afterReturn;

  LineEnds(Reader in) {
    super(in);
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int read = super.read(buffer, offset, length);
    int kept = 0;
    for (int i = 0; i < read; i++) {
      char next = buffer[offset + i];
      if (!afterReturn || next != '\n') {
        buffer[offset + kept++] = next == '\r' ? '\n' : next;
      }
      afterReturn = next == '\r';
    }
    if (read > 0 && kept == 0) {
      return read(buffer, offset, length);
    }
    return read < 0 ? read : kept;
  }
}
