package dev.queueautoscale.config.plugin;

/** A plugin class can't be found or built. The message completes a sentence about its key. */
public final class PluginException extends RuntimeException {
  PluginException(String message) {
    super(message);
  }
}
