package dev.queueautoscale.drivers.api.importing;

import dev.queueautoscale.application.program.ProgramRunner;
import java.util.List;
import java.util.Map;

/** What an {@link Importer} may ask of {@code init}. */
public interface ImportContext {
  /** How one of an app's programs ended, and whom it ran as. */
  record Run(String user, ProgramRunner.Outcome outcome) {}

  AppVariables variables(Program program);

  /** Tells the user what was left out or changed. The text must quote no value. */
  void note(Origin origin, String text);

  /** Runs an app's own code in its directory, with more variables, and not as root. */
  Run run(Program app, List<String> command, Map<String, String> variables);
}
