package dev.queueautoscale.fleet.kubernetes;

import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Who we are to an API server.
 *
 * @param certificate in PEM, as is its {@code key}
 */
record Credentials(
    Optional<String> token, Optional<String> certificate, Optional<String> key, Instant expiry) {
  private static final Duration PLUGIN_TIMEOUT = ofSeconds(30);

  /** What a plugin prints is an {@code ExecCredential}. */
  static Credentials printedBy(WorkerCommand plugin, ProgramRunner runner)
      throws PlatformException {
    String subject = "the kubeconfig's exec plugin " + plugin.program();
    if (!(runner.run(List.of(plugin), PLUGIN_TIMEOUT).get(0) instanceof ProgramRunner.Exited exited)
        || exited.code() != 0) {
      throw new PlatformException(
          subject + " is missing, failed or hung; run it by hand to see why");
    }
    try {
      JsonNode status = Json.MAPPER.readTree(exited.output()).path("status");
      Credentials printed =
          new Credentials(
              Json.text(status, "token"),
              Json.text(status, "clientCertificateData"),
              Json.text(status, "clientKeyData"),
              Json.text(status, "expirationTimestamp").map(Instant::parse).orElse(Instant.MAX));
      if (printed.token.isPresent() || printed.certificate.isPresent()) {
        return printed;
      }
    } catch (IOException | DateTimeException e) {
      // The parser's message would quote the token.
    }
    throw new PlatformException(subject + " printed no credentials");
  }

  @Override
  public String toString() {
    return "credentials";
  }
}
