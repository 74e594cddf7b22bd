package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.bootstrap.config.Config;
import dev.queueautoscale.bootstrap.plugin.PluginException;
import dev.queueautoscale.formats.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Builds the configured listeners, whose constructors may ask for the {@link ClusterApi}. */
public final class Listeners {
  private Listeners() {}

  public static List<EventSink> build(Config config, ClusterApi api) {
    List<EventSink> listeners = new ArrayList<>();
    for (Class<? extends EventSink> type : config.listeners()) {
      try {
        listeners.add(
            config.plugins().build(type, binder -> binder.bind(ClusterApi.class).toInstance(api)));
      } catch (PluginException e) {
        throw new BadInputException(
            config.file() + ": listeners (" + type.getName() + ") " + e.getMessage());
      }
    }
    return listeners;
  }
}
