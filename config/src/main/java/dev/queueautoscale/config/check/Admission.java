package dev.queueautoscale.config.check;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.state.HostIdentity;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Foresees whether a cluster would refuse this host, without joining it. */
public final class Admission {
  private Admission() {}

  /** Why it would, if so. This host's own manager is no obstacle, since it would be replaced. */
  static Optional<String> objection(Config config, Roster roster) throws IOException {
    Optional<String> ownLock = HostIdentity.peek(config.home().state(), HostIdentity.hostName());
    Fingerprint own = config.fingerprint();
    for (Member member :
        config.cluster().settings().enabled() ? roster.members() : List.<Member>of()) {
      ManagerInfo other = member.heartbeat().manager();
      boolean idTaken = config.cluster().managerId().equals(Optional.of(other.id()));
      if (!ownLock.equals(Optional.of(other.identity().lockId()))
          && (idTaken || other.config().conflictsWith(own))) {
        var why = idTaken ? HeartbeatReply.Refusal.ID_TAKEN : HeartbeatReply.Refusal.OTHER_STORES;
        return Optional.of(new HeartbeatReply.Refused(why, other.id()).explain());
      }
    }
    return Optional.empty();
  }

  /**
   * Fails if it would. With Redis down, the new manager will hold the workers just as the old one
   * does.
   */
  public static void require(Config config) throws IOException {
    if (!config.cluster().settings().enabled()) {
      return;
    }
    try (CoordinationStore store = config.cluster().sharedStore()) {
      Optional<String> objection = objection(config, store.roster());
      if (objection.isPresent()) {
        throw new BadInputException(objection.get());
      }
    } catch (StoreException e) {
      // With no roster there is nothing to object to.
    }
  }
}
