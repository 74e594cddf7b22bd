package dev.queueautoscale.sim.trace;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifiers;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The rows of a trace under its header, whatever its separator and whatever stands above. */
final class CsvRows {
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};
  private static final int MOST_LINES_ABOVE = 50;
  private static final int LONGEST_CELL = 65_536;
  private static final int MOST_COLUMNS = 256;

  /** An absent count is 1, and an absent duration is NaN. */
  record TraceRow(long line, double time, double count, double duration) {}

  private record Header(char separator, int line, CsvColumns columns) {
    /** A title can hold a word such as "time", but a header names more, or else stands last. */
    static final Comparator<Header> LIKELIHOOD =
        Comparator.comparing(Header::complete)
            .thenComparingLong(Header::line)
            .thenComparingInt(header -> header.columns().width());

    boolean complete() {
      return columns.hasCounts() || columns.hasDurations();
    }
  }

  private final Path file;
  private final Header header;

  CsvRows(Path file) {
    this.file = file;
    List<String> lines = firstLines();
    List<Header> candidates = new ArrayList<>();
    for (char separator : SEPARATORS) {
      for (int line = 1; line <= lines.size(); line++) {
        Optional<Header> found = headerAt(line, lines, separator);
        found.ifPresent(candidates::add);
        if (found.filter(Header::complete).isPresent()) {
          break;
        }
      }
    }
    if (candidates.isEmpty()) {
      throw new BadInputException(
          "%s: found no header in the first %s lines; a trace is a CSV file with %s"
              .formatted(file, MOST_LINES_ABOVE, CsvColumns.EXPECTED));
    }
    header = Collections.max(candidates, Header.LIKELIHOOD);
  }

  private List<String> firstLines() {
    List<String> lines = new ArrayList<>();
    try (CsvReader<CsvRecord> rows = format(',').ofCsvRecord(file)) {
      rows.skipLines(line -> lines.add(line) && lines.size() > MOST_LINES_ABOVE, Integer.MAX_VALUE);
    } catch (CsvParseException e) {
      // The file is shorter than that.
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
    return lines;
  }

  private Optional<Header> headerAt(int line, List<String> lines, char separator) {
    String text = String.join("\n", lines.subList(line - 1, lines.size()));
    try {
      CsvRecord row = format(separator).ofSingleCsvRecord(text);
      return CsvColumns.of(row.getFields()).map(columns -> new Header(separator, line, columns));
    } catch (CsvParseException e) {
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      throw problem(line, String.valueOf(e.getMessage()));
    }
  }

  private static CsvReader.CsvReaderBuilder format(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .detectBomHeader(true)
        .trimWhitespacesAroundQuotes(true)
        .skipEmptyLines(false)
        .maxBufferSize(2 * LONGEST_CELL)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  CsvColumns columns() {
    return header.columns();
  }

  BadInputException problem(long line, String message) {
    return new BadInputException(file + ":" + line + ": " + Text.plain(message));
  }

  BadInputException problemWithHeader(String message) {
    return problem(header.line(), message);
  }

  /** If the {@code action} refuses a row, the error gets its line. */
  void forEach(Consumer<TraceRow> action) {
    CsvValues values = new CsvValues(header.separator());
    CsvRecordHandler cells =
        CsvRecordHandler.builder()
            .maxFields(MOST_COLUMNS)
            .maxFieldSize(LONGEST_CELL)
            .fieldModifier(FieldModifiers.TRIM)
            .build();
    long line = header.line();
    try (CsvReader<CsvRecord> rows = format(header.separator()).build(cells, file)) {
      rows.skipLines(header.line() - 1);
      for (CsvRecord row : rows) {
        line = row.getStartingLineNumber();
        if (line > header.line() && hasTextFrom(row, 0)) {
          action.accept(parse(row, values));
        }
      }
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (CsvParseException e) {
      throw problem(
          line + 1,
          "can't be read as CSV; look for a stray quote. A row may have %s cells of %s characters"
              .formatted(MOST_COLUMNS, LONGEST_CELL));
    } catch (IllegalArgumentException | TraceException e) {
      throw problem(line, String.valueOf(e.getMessage()));
    }
  }

  private TraceRow parse(CsvRecord row, CsvValues values) {
    CsvColumns columns = header.columns();
    if (hasTextFrom(row, columns.width())) {
      throw new IllegalArgumentException(
          "has more cells than the header; if its numbers have decimal commas, separate cells with semicolons");
    }
    return new TraceRow(
        row.getStartingLineNumber(),
        values.time(cell(row, columns.time())),
        columns.hasCounts() ? values.count(cell(row, columns.count())) : 1,
        columns.hasDurations()
            ? values.duration(cell(row, columns.duration()), columns.inMillis())
            : Double.NaN);
  }

  private static boolean hasTextFrom(CsvRecord row, int column) {
    return row.getFields().stream().skip(column).anyMatch(cell -> !cell.isEmpty());
  }

  private static String cell(CsvRecord row, int column) {
    return column < row.getFieldCount() ? row.getField(column) : "";
  }
}
