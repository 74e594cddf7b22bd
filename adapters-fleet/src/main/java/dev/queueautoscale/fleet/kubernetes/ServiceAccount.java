package dev.queueautoscale.fleet.kubernetes;

import dev.queueautoscale.application.platform.PlatformException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** The account of the pod that we run in. */
record ServiceAccount(String host, String port, Path directory) implements AccessSource {
  static final Path MOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

  @Override
  public Access read() throws PlatformException {
    try {
      return new Access(
          new URI("https", null, host, Integer.parseInt(port), null, null, null),
          Optional.of(file("ca.crt")),
          file("namespace"),
          new Credentials(
              Optional.of(file("token")), Optional.empty(), Optional.empty(), Instant.MAX),
          Optional.empty());
    } catch (IOException e) {
      throw new PlatformException(
          "the pod's service account is not in "
              + directory
              + "; set automountServiceAccountToken: true");
    } catch (URISyntaxException | NumberFormatException e) {
      throw new PlatformException(
          "KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are not an address");
    }
  }

  private String file(String name) throws IOException {
    return Files.readString(directory.resolve(name)).strip();
  }
}
