package dev.queueautoscale.config;

import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.state.StateDirectory;
import java.io.IOException;

/** The app that a config is for, and where its manager keeps its state on this host. */
public record AppHome(String app, StateDirectory state) {
  /** Creates the state directory. */
  public StateDirectory prepare() {
    try {
      return state.create();
    } catch (IOException e) {
      throw new BadInputException(
          "can't use the state directory "
              + state.path()
              + ": "
              + BadInputException.reason(e)
              + "; set state_dir to a local directory that this user may write to");
    }
  }
}
