package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Account;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.host.launch.Programs;
import dev.queueautoscale.keys.Value;
import java.util.Optional;

/** Reads as whom a command runs, how nice it is, and which signal stops it. */
record ProcessOptionsReader(CommandReader keys, Accounts accounts) {
  CommandTemplate.Options read(WorkerType workers) {
    return new CommandTemplate.Options(
        keys.find(Keys.USER).flatMap(this::user), nice(), stopSignal(workers));
  }

  private Optional<Account> user(String name) {
    Value written = keys.value(Keys.USER);
    Optional<Account> account = accounts.find(name);
    if (account.isEmpty()) {
      written.problem(
          "names '"
              + written.asWritten()
              + "', who is not a user of this host; create the user, or mend the name");
    } else if (account.get().uid() != Accounts.ownUid() && Accounts.ownUid() != 0) {
      written.problem(
          "needs a manager that runs as root; start it as root, or as " + account.get().name());
    } else if (account.get().uid() != Accounts.ownUid() && Programs.tool("setpriv").isEmpty()) {
      written.problem("needs the setpriv program, which is not on PATH; install util-linux");
    }
    return account;
  }

  private int nice() {
    int nice = keys.find(Keys.NICE).orElse(0);
    if (nice < 0 && Accounts.ownUid() != 0) {
      keys.value(Keys.NICE)
          .problem("can be below 0 only for a manager that runs as root; use 0 to 19");
    }
    return nice;
  }

  private Optional<Signal> stopSignal(WorkerType workers) {
    Optional<Signal> signal = keys.find(Keys.STOP_SIGNAL);
    if (signal.isPresent() && !workers.stopSignals().contains(signal.get())) {
      keys.value(Keys.STOP_SIGNAL)
          .problem(
              "is %s, on which these workers don't finish their job and exit; remove it, or write stop_signal: %s"
                  .formatted(signal.get(), workers.stopPlan().signal()));
    }
    return signal;
  }
}
