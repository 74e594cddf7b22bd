package dev.queueautoscale.fleet.kubernetes;

import dev.queueautoscale.application.workload.WorkerCommand;
import java.net.URI;
import java.util.Optional;

/**
 * The way to an API server, as it stands at one moment.
 *
 * @param authority certificates in PEM; absent for the system's
 * @param namespace where a fleet is looked for, unless it names one
 * @param plugin prints the credentials, in place of those given
 */
record Access(
    URI server,
    Optional<String> authority,
    String namespace,
    Credentials credentials,
    Optional<WorkerCommand> plugin) {}
