package dev.queueautoscale.application.cluster;

/**
 * Who a manager is.
 *
 * @param id stable across restarts
 * @param seat names the host lock that it holds; two managers with one seat never run at once
 * @param incarnation counts the holders of that lock, so that a later one supersedes an earlier
 */
public record ManagerIdentity(String id, String host, String seat, long incarnation) {}
