package dev.queueautoscale.application.workload;

import java.util.function.Function;

/**
 * Makes workloads of the queues that discovery finds on one connection.
 *
 * @param namePrefix keeps queues of the same name on different connections apart
 * @param maker gives a queue's workload, still under the queue's own name
 */
public record Template(
    String connection, String pattern, String namePrefix, Function<String, Workload> maker) {}
