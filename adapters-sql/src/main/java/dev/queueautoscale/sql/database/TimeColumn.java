package dev.queueautoscale.sql.database;

import java.time.Instant;
import java.util.function.Function;

/**
 * SQL for a column of times, in whatever form it has them.
 *
 * @param seconds gives Unix seconds, or NULL for a time that can't be read
 * @param notAfter is true at least of the times up to then, in a form that an index can serve
 */
public record TimeColumn(String seconds, Function<Instant, String> notAfter) {}
