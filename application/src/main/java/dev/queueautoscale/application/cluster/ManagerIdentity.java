package dev.queueautoscale.application.cluster;

/**
 * Who a manager is.
 *
 * @param id stable across restarts
 * @param lockId names the host lock that it holds; two managers with the same one never run at once
 * @param incarnation counts the holders of that lock, so that a later one supersedes an earlier
 */
public record ManagerIdentity(String id, String host, String lockId, long incarnation) {}
