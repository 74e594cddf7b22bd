package dev.queueautoscale.config;

import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.keys.Section;
import java.io.IOException;
import java.nio.file.Path;

/** The app that a config is for, and where its manager keeps its state on this host. */
public record AppHome(String app, StateDirectory state) {
  /** The default depends on no variable, since those differ between a shell and a service. */
  static AppHome read(Section root) {
    String app = root.find(Keys.APP).orElse("unnamed");
    Path userHome = Path.of(System.getProperty("user.home"));
    if (!root.has(Keys.STATE_DIR) && !userHome.isAbsolute()) {
      root.problem(
          Keys.STATE_DIR,
          "is missing, and this user has no home directory; add it, as in state_dir: /var/lib/queue-autoscale");
    }
    Path states =
        root.find(Keys.STATE_DIR).orElse(userHome.resolve(".local/state/queue-autoscale"));
    return new AppHome(app, new StateDirectory(states.resolve(app)));
  }

  /** Creates the state directory. */
  public StateDirectory prepare() {
    try {
      return state.create();
    } catch (IOException e) {
      throw new BadInputException(
          "can't use the state directory %s: %s; set state_dir to a local directory that this user may write to"
              .formatted(state.path(), BadInputException.reason(e)));
    }
  }
}
