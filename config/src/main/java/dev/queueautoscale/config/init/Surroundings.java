package dev.queueautoscale.config.init;

import dev.queueautoscale.application.workload.Account;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.drivers.BuiltInDrivers;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.host.launch.HostProgramRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The host that an import runs on, and what the user is to be told of it. */
final class Surroundings implements ImportContext {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final Map<String, String> environment;
  private final Optional<String> givenUser;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Accounts accounts = new Accounts();

  Surroundings(Map<String, String> environment, Optional<String> givenUser) {
    this.environment = environment;
    this.givenUser = givenUser;
    if (givenUser.isPresent() && account(givenUser.get()).isEmpty()) {
      throw new BadInputException("--user must name a user of this host");
    }
  }

  @Override
  public AppVariables variables(Program program) {
    Map<String, String> all = new HashMap<>(environment);
    AppVariables outer =
        new AppVariables(
            program.origin(), BuiltInDrivers.withDotEnv(program.directory(), environment));
    program
        .environment()
        .forEach(
            (name, text) -> {
              if (outer.knows(text)) {
                all.put(name, outer.peek(text));
              }
            });
    return new AppVariables(program.origin(), BuiltInDrivers.withDotEnv(program.directory(), all));
  }

  @Override
  public void note(Origin origin, String text) {
    notes.add(origin.say(text));
  }

  /** A file may say root, but only the user's own word lets an app's code run as that. */
  @Override
  public Run run(Program app, List<String> command, Map<String, String> variables) {
    WorkerCommand run = new WorkerCommand(command, app.directory(), variables);
    Optional<Account> account = Optional.empty();
    if (isRoot()) {
      account =
          givenUser
              .flatMap(this::account)
              .or(() -> app.launch().user().map(variables(app)::peek).flatMap(this::unprivileged))
              .or(() -> AppDirectory.owner(app.directory()).flatMap(this::unprivileged))
              .or(() -> unprivileged("nobody"));
      if (account.isEmpty()) {
        throw app.origin()
            .problem(
                "belongs to root, as whom its code is not run unasked; name the app's user with --user");
      }
    }
    String name = account.map(Account::name).orElse(System.getProperty("user.name"));
    return new Run(name, new HostProgramRunner().run(List.of(run.runAs(account)), TIMEOUT).get(0));
  }

  Optional<Account> account(String user) {
    return accounts.find(user);
  }

  Optional<String> givenUser() {
    return givenUser;
  }

  /** For workers whose file names no user, who would else be root. */
  Optional<String> userOf(Path directory) {
    return givenUser.or(
        () ->
            AppDirectory.owner(directory).filter(owner -> isRoot() && account(owner).isPresent()));
  }

  /** The variables that a manager started from this shell would have. */
  Map<String, String> environment() {
    return environment;
  }

  Set<String> notes() {
    return notes;
  }

  private Optional<Account> unprivileged(String user) {
    return account(user).filter(account -> account.uid() != 0);
  }

  private static boolean isRoot() {
    return Accounts.ownUid() == 0;
  }
}
