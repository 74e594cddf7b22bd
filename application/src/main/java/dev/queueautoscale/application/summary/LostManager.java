package dev.queueautoscale.application.summary;

import java.time.Instant;
import java.util.List;

/**
 * A manager that fell silent while it had workers, which may still be taking jobs.
 *
 * @param workloads those that it had workers of
 */
public record LostManager(String managerId, Instant lostAt, List<String> workloads) {}
