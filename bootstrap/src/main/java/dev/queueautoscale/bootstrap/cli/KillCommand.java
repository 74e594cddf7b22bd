package dev.queueautoscale.bootstrap.cli;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.control.KillOrder;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.bootstrap.remote.Attendance;
import dev.queueautoscale.bootstrap.remote.LiveWorker;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.host.state.HostIdentity;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "kill",
    header = "Kills one worker at once, with any job that it has.",
    description =
        "Only a worker that this app's managers run can be named. It is replaced if it is still needed.")
final class KillCommand extends Subcommand {
  /** A manager that was cut off must not act on it much later. */
  private static final Duration EXPIRY = ofSeconds(30);

  private static final Duration POLL = ofMillis(300);

  @Parameters(
      paramLabel = "[HOST:]PID",
      description = "As workers shows them. A manager's id may stand for HOST.")
  private String address = "";

  @Override
  public Integer call() throws IOException {
    require(
        address.matches("(.+:)?\\d{1,9}"),
        Text.plain(
            "'"
                + address
                + "' is not a worker's PID or HOST:PID; see workers. A fleet's workers are killed with its platform's tools"));
    try (Remote remote = cli().remote()) {
      List<LiveWorker> meant = remote.workers().stream().filter(this::isMeant).toList();
      if (meant.isEmpty()) {
        Cli.leftOut(remote.summaryIfAny()).ifPresent(this::warn);
      }
      LiveWorker target = only(meant);
      String identity = target.worker().identity();
      boolean here =
          target.host().equals(HostIdentity.hostName())
              && HostLock.holder(cli().config().home().state()).isPresent();
      Attendance manager = new Attendance(target.managerId());
      look(manager, remote);
      remote.order(
          (controls, now) ->
              controls.killing(new KillOrder(target.managerId(), identity, now.plus(EXPIRY))));
      Clock clock = new SystemClock();
      Instant deadline = clock.now().plus(EXPIRY);
      while (isAlive(identity, remote)) {
        if (clock.now().isAfter(deadline)) {
          throw new IOException(
              Text.plain(
                  "worker "
                      + target.address()
                      + " is still there, and the order has expired; see the log of "
                      + target.managerId()));
        }
        look(manager, remote);
        clock.sleep(POLL);
      }
      look(manager, remote);
      // With no summary, this host's manager has answered for itself, or exited.
      if (manager.droppedOut() && !(here && remote.summaryIfAny().isEmpty())) {
        String text =
            "manager %s has dropped out of the cluster, so worker %s may still be there; look on its host";
        throw new IOException(Text.plain(text.formatted(target.managerId(), target.address())));
      }
      say("Killed worker " + target.address() + " of " + target.worker().workload() + ".");
    }
    return 0;
  }

  private void look(Attendance manager, Remote remote) {
    if (cli().config().cluster().settings().enabled()) {
      manager.see(remote.summaryIfAny());
    }
  }

  private boolean isMeant(LiveWorker each) {
    String pid = String.valueOf(each.worker().pid());
    return List.of(pid, each.address(), each.managerId() + ":" + pid).contains(address);
  }

  private LiveWorker only(List<LiveWorker> found) {
    require(
        !found.isEmpty(), Text.plain(address + " is not one of this app's workers; see workers"));
    boolean hostsDiffer = found.stream().map(LiveWorker::host).distinct().count() == found.size();
    String choices =
        found.stream()
            .map(each -> (hostsDiffer ? each.host() : each.managerId()) + ":" + each.worker().pid())
            .collect(joining(", "));
    require(found.size() == 1, Text.plain(address + " is ambiguous; name one of " + choices));
    return found.get(0);
  }

  private boolean isAlive(String identity, Remote remote) throws IOException {
    try {
      return remote.workers().stream().anyMatch(each -> each.worker().identity().equals(identity));
    } catch (IOException e) {
      // A manager that was waiting for this worker to drain has now exited.
      if (remote.summaryIfAny().isEmpty()
          && HostLock.holder(cli().config().home().state()).isEmpty()) {
        return false;
      }
      throw e;
    }
  }
}
