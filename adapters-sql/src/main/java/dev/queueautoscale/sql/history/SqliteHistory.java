package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.HistoryException;
import dev.queueautoscale.application.history.HistoryStore;
import dev.queueautoscale.application.history.Retention;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.application.history.Window;
import dev.queueautoscale.sql.database.SqliteLibrary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * The history in SQLite. It is opened when it is first used, and anew after any failure; a manager
 * that finds its file damaged sets it aside and starts another.
 */
public final class SqliteHistory implements HistoryStore {

  private static final int CACHE_KB = 1000;
  private static final int LOG_BYTES = 8_000_000;
  private static final int BUSY_TIMEOUT_MS = 3000;

  /** A plain error means that a table or column is missing. */
  private static final Set<Integer> DAMAGE =
      Set.of(
          SQLiteErrorCode.SQLITE_CORRUPT.code,
          SQLiteErrorCode.SQLITE_NOTADB.code,
          SQLiteErrorCode.SQLITE_ERROR.code);

  private enum Mode {
    WRITING,
    READING,
    MEMORY
  }

  private interface Work<T> {
    T with(Session session) throws SQLException;
  }

  private final Mode mode;
  private final Place place;

  private final Thinning thinning;
  private final Consumer<String> news;
  private final ToLongFunction<File> freeBytes;
  private @Nullable Session session;
  private Optional<Object> opened = Optional.empty();
  private boolean closed;

  private SqliteHistory(
      Mode mode,
      Path directory,
      Retention retention,
      Consumer<String> news,
      ToLongFunction<File> freeBytes) {
    this.mode = mode;
    this.place = new Place(directory);

    this.thinning = new Thinning(retention);
    this.news = news;
    this.freeBytes = freeBytes;
  }

  /** For the manager that holds the state directory. The {@code news} is of a file set aside. */
  public static SqliteHistory writing(Path directory, Retention retention, Consumer<String> news) {
    return writing(directory, retention, news, File::getUsableSpace);
  }

  static SqliteHistory writing(
      Path directory, Retention retention, Consumer<String> news, ToLongFunction<File> freeBytes) {
    return new SqliteHistory(Mode.WRITING, directory, retention, news, freeBytes);
  }

  /** Beside a running manager, or without one. It changes nothing. */
  public static SqliteHistory reading(Path directory) {
    return new SqliteHistory(Mode.READING, directory, Retention.DEFAULT, any -> {}, any -> 0);
  }

  /** Only SQLite's library passes through {@code scratch}. */
  public static SqliteHistory inMemory(Path scratch) {
    return new SqliteHistory(Mode.MEMORY, scratch, Retention.BRIEF, any -> {}, any -> 0);
  }

  @Override
  public void write(Page page) {
    if (mode == Mode.WRITING) {
      File disk = place.directory().toFile();
      Place.requireRoom(place.file(), freeBytes.applyAsLong(disk), disk.getTotalSpace());
    }
    inTransaction(
        open -> {
          new Archive(open).write(page, thinning);
          return page;
        });
  }

  @Override
  public Optional<Bookmark> bookmark() {
    return inTransaction(open -> new Archive(open).bookmark());
  }

  @Override
  public Optional<Window> extent() {
    return mode == Mode.READING && !Files.exists(place.file())
        ? Optional.empty()
        : inTransaction(open -> new Archive(open).extent());
  }

  @Override
  public Totals totals(Window window, Optional<String> workload) {
    return inTransaction(open -> new Archive(open).totals(window, workload));
  }

  @Override
  public Optional<Steps> steps(Subject subject, Window window, int most) {
    return inTransaction(open -> new Archive(open).steps(subject, window, most));
  }

  @Override
  public Found search(Search search) {
    return inTransaction(open -> new Happenings(open).search(search));
  }

  private synchronized <T> T inTransaction(Work<T> work) {
    if (closed) {
      throw new HistoryException("the history has been closed, since the manager is stopping");
    }
    try {
      return attempt(work);
    } catch (SQLException e) {
      if (mode != Mode.WRITING || !damaged(e)) {
        throw failure(e);
      }
    }
    news.accept(
        "%s was damaged, so the history starts afresh; the file is now %s"
            .formatted(place.file(), place.setAside()));
    try {
      return attempt(work);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private <T> T attempt(Work<T> work) throws SQLException {
    boolean whole = false;
    try {
      Session open = open();
      open.run("BEGIN");
      T result = work.with(open);
      open.run("COMMIT");
      whole = true;
      return result;
    } catch (IllegalArgumentException | NullPointerException e) {
      // Damage that SQLite can't see leaves a row with values that we never wrote.
      throw new SQLException("a row makes no sense", null, SQLiteErrorCode.SQLITE_CORRUPT.code, e);
    } finally {
      if (!whole) {
        disconnect();
      }
    }
  }

  private boolean damaged(SQLException e) {
    return DAMAGE.contains(e.getErrorCode()) || Files.isDirectory(place.file());
  }

  private HistoryException failure(SQLException e) {
    return new HistoryException(
        mode == Mode.READING && damaged(e)
            ? place.file() + " is damaged; delete it, and the manager starts a new history"
            : "the history in " + place.file() + " can't be used: " + e.getMessage());
  }

  private Session open() throws SQLException {
    if (mode == Mode.WRITING && !place.identity().equals(opened)) {
      disconnect();
    }
    if (session != null) {
      return session;
    }
    SqliteLibrary.load(place.directory());
    Session fresh = new Session(connect());
    session = fresh;
    long version = Schema.versionOf(fresh);
    if (version > Schema.VERSION) {
      throw new HistoryException(
          place.file() + " was written by a later release; run that, or move the file away");
    }
    if (mode != Mode.READING) {
      prepare(fresh, version);
    }
    opened = place.identity();
    return fresh;
  }

  private Connection connect() throws SQLException {
    if (mode == Mode.WRITING && !Files.exists(place.file())) {
      try {
        place.removeLogs();
      } catch (IOException e) {
        throw new SQLException(e.getMessage(), e);
      }
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(mode == Mode.READING);
    config.setBusyTimeout(BUSY_TIMEOUT_MS);
    config.setGetGeneratedKeys(false);
    return config.createConnection(
        "jdbc:sqlite:" + (mode == Mode.MEMORY ? ":memory:" : place.file().toUri()));
  }

  private void prepare(Session fresh, long version) throws SQLException {
    if (version == 0) {
      // So that the file shrinks when less is to be kept.
      fresh.run("PRAGMA auto_vacuum = FULL");
    }
    // With a write-ahead log a report never holds the recorder up, and no commit waits for the
    // disk.
    fresh.run("PRAGMA journal_mode = WAL");
    fresh.run("PRAGMA synchronous = NORMAL");
    fresh.run("PRAGMA journal_size_limit = " + LOG_BYTES);
    fresh.run("PRAGMA cache_size = -" + CACHE_KB);
    fresh.run("PRAGMA temp_store = MEMORY");

    if (version == 0) {
      Schema.create(fresh);
    }
  }

  /** Which also undoes a transaction that failed. */
  private void disconnect() {
    Session open = session;
    session = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException e) {
      // Nothing more is asked of this connection.
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    disconnect();
  }
}
