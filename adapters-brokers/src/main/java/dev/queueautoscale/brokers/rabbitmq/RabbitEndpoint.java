package dev.queueautoscale.brokers.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * Where a RabbitMQ's virtual host is, and how to get in. Its text form holds no secret.
 *
 * @param nodes tried in turn
 * @param caFile PEM certificates to trust in place of the JDK's
 */
public record RabbitEndpoint(
    boolean tls,
    List<Node> nodes,
    String vhost,
    Login login,
    Optional<Path> caFile,
    Optional<Management> management) {
  public record Node(String host, int port) {
    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  public record Login(String user, String password) {
    @Override
    public String toString() {
      return user;
    }
  }

  /** The management API, whose {@code login} is its own if the URL had one. */
  public record Management(String url, Optional<Login> login) {}

  public RabbitEndpoint with(
      Optional<String> password, Optional<Path> trusted, Optional<Management> api) {
    Login own = new Login(login.user(), password.orElse(login.password()));
    return new RabbitEndpoint(tls, nodes, vhost, own, trusted, api);
  }

  public RabbitEndpoint withVhost(String name) {
    return new RabbitEndpoint(tls, nodes, name, login, caFile, management);
  }

  /** The same for every user, and for any order of the nodes. */
  public String location() {
    return "amqp://"
        + nodes.stream().map(Node::toString).sorted().collect(joining(","))
        + "/"
        + encodedVhost();
  }

  String encodedVhost() {
    return URLEncoder.encode(vhost, UTF_8).replace("+", "%20");
  }

  SSLContext tlsContext() throws IOException {
    try {
      if (caFile.isEmpty()) {
        return SSLContext.getDefault();
      }
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      try (InputStream in = Files.newInputStream(caFile.get())) {
        for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
          trusted.setCertificateEntry("ca-" + trusted.size(), each);
        }
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new RabbitFailure("ca_file can't be read as PEM certificates");
    }
  }

  @Override
  public String toString() {
    return tls ? location().replaceFirst("amqp", "amqps") : location();
  }
}
