package dev.queueautoscale.config.plugin;

import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.WorkerType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;

/**
 * Stands between the program and a plugin, and whatever a driver makes. Anything thrown, or a hang,
 * becomes a {@link PluginException}, and what a connection says of itself is masked. It is a proxy
 * so that a method that the interfaces gain can't be left unguarded.
 */
record PluginGuard(Object target, Plugins plugins) implements InvocationHandler {
  static <T> T around(Class<T> type, T target, Plugins plugins) {
    Class<?>[] types = {type};
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), types, new PluginGuard(target, plugins)));
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) {
    if (method.getName().equals("equals")) {
      // Each load of a config has classes of its own, which can't be used once it is closed.
      return proxy == arguments[0];
    }
    if (method.getName().equals("open")) {
      return new PluginSource((Connection) target, plugins);
    }
    // A void method's null must not be taken for a missing answer.
    boolean isVoid = method.getReturnType() == void.class;
    Object result =
        plugins.call(
            target,
            method.getName(),
            () -> {
              Object returned = method.invoke(target, arguments);
              return isVoid ? Optional.empty() : returned;
            });
    return result instanceof String text && target instanceof Connection
        ? plugins.mask(text)
        : guarded(result);
  }

  private Object guarded(Object result) {
    if (result instanceof Optional<?> optional) {
      return optional.map(this::guarded);
    }
    if (result instanceof Connection connection) {
      return around(Connection.class, connection, plugins);
    }
    if (result instanceof WorkerType workers) {
      return around(WorkerType.class, workers, plugins);
    }
    return result;
  }
}
