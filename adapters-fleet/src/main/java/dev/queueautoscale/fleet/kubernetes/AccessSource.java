package dev.queueautoscale.fleet.kubernetes;

import dev.queueautoscale.application.platform.PlatformException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the way to an API server is written. It is read again and again, since tokens rotate. */
public sealed interface AccessSource permits Kubeconfig, ServiceAccount {
  /** In the order of Kubernetes' own clients: the file, KUBECONFIG, the pod's account, the home. */
  static AccessSource find(
      Optional<Path> file, Optional<String> context, Map<String, String> environment) {
    List<Path> files =
        file.map(List::of)
            .orElseGet(
                () ->
                    Stream.of(environment.getOrDefault("KUBECONFIG", "").split(File.pathSeparator))
                        .filter(path -> !path.isEmpty())
                        .map(Path::of)
                        .toList());
    String host = environment.get("KUBERNETES_SERVICE_HOST");
    if (files.isEmpty() && context.isEmpty() && host != null) {
      return new ServiceAccount(
          host, environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443"), ServiceAccount.MOUNT);
    }
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return new Kubeconfig(
        files.isEmpty() ? List.of(Path.of(home, ".kube", "config")) : files, context);
  }

  /** One that stays with the cluster that this names now. */
  default AccessSource pinned() throws PlatformException {
    return this;
  }

  Access read() throws PlatformException;
}
