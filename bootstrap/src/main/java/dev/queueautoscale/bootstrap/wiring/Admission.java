package dev.queueautoscale.bootstrap.wiring;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.state.HostIdentity;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;

/** Foresees whether a cluster would refuse this host, without joining it. */
public final class Admission {
  private Admission() {}

  /** Why it would, if so. This host's own manager is no obstacle, since it would be replaced. */
  public static Optional<String> objection(Config config, Roster roster) throws IOException {
    Optional<String> ownSeat = HostIdentity.peek(config.home().state(), HostIdentity.hostName());
    Fingerprint own = config.fingerprint();
    return roster.members().stream()
        .map(member -> member.heartbeat().manager())
        .filter(
            other ->
                config.cluster().settings().enabled()
                    && !ownSeat.equals(Optional.of(other.identity().lockId())))
        .flatMap(
            other -> {
              if (config.cluster().managerId().equals(Optional.of(other.id()))) {
                return Stream.of(
                    new HeartbeatReply.Refused(HeartbeatReply.Refusal.ID_TAKEN, other.id()));
              }
              return other.config().conflictsWith(own)
                  ? Stream.of(
                      new HeartbeatReply.Refused(HeartbeatReply.Refusal.OTHER_STORES, other.id()))
                  : Stream.empty();
            })
        .findFirst()
        .map(HeartbeatReply.Refused::explain);
  }

  /**
   * Fails if it would. With Redis down, the new manager will hold the workers just as the old one
   * does.
   */
  public static void require(Config config) throws IOException {
    if (!config.cluster().settings().enabled()) {
      return;
    }
    try (CoordinationStore store = Stores.shared(config.cluster())) {
      Optional<String> objection = objection(config, store.roster());
      if (objection.isPresent()) {
        throw new BadInputException(objection.get());
      }
    } catch (StoreException e) {
      // Nothing can be foreseen.
    }
  }
}
