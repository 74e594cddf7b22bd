package dev.queueautoscale.config.plugin;

import dev.queueautoscale.formats.text.BadInputException;

/** A plugin can't be loaded or built, or has thrown. */
public final class PluginException extends BadInputException {
  private final String fault;

  PluginException(String fault) {
    super("the config " + fault);
    this.fault = fault;
  }

  /** Completes a sentence about the key that names the plugin. */
  public String fault() {
    return fault;
  }
}
