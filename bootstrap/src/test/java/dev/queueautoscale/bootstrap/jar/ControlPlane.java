package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.application.testing.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.yaml.snakeyaml.Yaml;

/** A real etcd, API server and controller manager on loopback ports, with no node. */
final class ControlPlane implements AutoCloseable {
  static final String PODS = "/api/v1/namespaces/default/pods";
  static final Duration PATIENCE = ofMinutes(5);
  static final Path EXAMPLE = Path.of("../examples/fleets/kubernetes");

  /** For a manager that must find no cluster but through the kubeconfig that it is given. */
  static final List<String> OUTSIDE_ANY_POD =
      List.of("env", "-u", "KUBERNETES_SERVICE_HOST", "-u", "KUBERNETES_SERVICE_PORT");

  private static final Path PROGRAMS = Path.of("target/kubernetes/bin").toAbsolutePath();
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The clients' keys are in the forms that kubeadm, k3s and OpenSSL write. */
  private static final String CERTIFICATES =
      """
      openssl genrsa -out account.key 2048
      openssl genrsa -traditional -out rsa.key 2048
      for name in ca server ec; do openssl ecparam -name prime256v1 -genkey -noout -out $name.key; done
      openssl pkey -in rsa.key -out pkcs8.key
      openssl req -x509 -key ca.key -subj /CN=ca -out ca.crt
      for name in server rsa ec pkcs8; do
        openssl req -x509 -key $name.key -CA ca.crt -CAkey ca.key -subj /O=system:masters/CN=$name \\
          -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -out $name.crt
      done
      echo admin-token,admin,1,system:masters >tokens.csv
      """;

  private final Path directory;
  private final List<Process> processes = new ArrayList<>();
  private final int port = Ports.free();
  private HttpClient http;

  ControlPlane(Path parent) throws IOException {
    this.directory = Files.createDirectory(parent.resolve("control-plane"));
  }

  void start() throws IOException, GeneralSecurityException {
    assertThat(PROGRAMS.resolve("kube-apiserver")).as("what .ci/kubernetes installs").exists();
    assertThat(spawn("openssl", List.of("sh", "-ec", CERTIFICATES)).onExit().join().exitValue())
        .isZero();
    http = HttpClient.newBuilder().sslContext(trustingOurAuthority()).build();
    String etcd = "http://127.0.0.1:" + Ports.free();
    spawn(
        "etcd",
        words(
            "etcd --data-dir etcd --listen-client-urls %s --advertise-client-urls %1$s --listen-peer-urls http://127.0.0.1:%s"
                .formatted(etcd, Ports.free())));
    Files.writeString(
        directory.resolve("audit.yaml"),
"""
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: Metadata, userGroups: ["system:serviceaccounts"]}]
""");
    Process server =
        server(
            "kube-apiserver",
            """
            --etcd-servers=%s --secure-port=%s --bind-address=127.0.0.1 --advertise-address=127.0.0.1
            --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24 --authorization-mode=RBAC
            --tls-cert-file=server.crt --tls-private-key-file=server.key --client-ca-file=ca.crt --token-auth-file=tokens.csv
            --service-account-key-file=account.key --service-account-signing-key-file=account.key --service-account-issuer=test
            --audit-policy-file=audit.yaml --audit-log-path=audit.log --enable-priority-and-fairness=false
            """
                .formatted(etcd, port));

    await()
        .atMost(PATIENCE)
        .pollInterval(ofMillis(500))
        .ignoreExceptions()
        .failFast(
            () ->
                assertThat(server.isAlive())
                    .as(() -> Stage.read(directory.resolve("kube-apiserver.log")))
                    .isTrue())
        .until(() -> send("GET", "/readyz", "", "").statusCode() == 200);
    server(
        "kube-controller-manager",
        "--kubeconfig="
            + kubeconfig("admin", "{token: admin-token}")
            + " --leader-elect=false --secure-port=0 --controllers=deployment,replicaset,statefulset,serviceaccount,resourcequota");
    await()
        .atMost(PATIENCE)
        .pollInterval(ofMillis(500))
        .until(
            () ->
                send("GET", "/api/v1/namespaces/default/serviceaccounts/default", "", "")
                        .statusCode()
                    == 200);
  }

  private static List<String> words(String line) {
    return List.of(line.strip().split("\\s+"));
  }

  private Process server(String program, String arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (!System.getProperty("os.arch").equals("amd64")) {
      command.addAll(words("qemu-x86_64 -L /usr/x86_64-linux-gnu"));
    }
    command.add(PROGRAMS.resolve(program).toString());
    command.addAll(words(arguments));
    return spawn(program, command);
  }

  private Process spawn(String name, List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve(name + ".log").toFile());
    builder.environment().keySet().removeIf(variable -> variable.startsWith("KUBE"));
    builder.environment().put("ETCD_UNSUPPORTED_ARCH", "arm64");
    processes.add(builder.start());
    return processes.get(processes.size() - 1);
  }

  private SSLContext trustingOurAuthority() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    try (InputStream in = Files.newInputStream(directory.resolve("ca.crt"))) {
      store.setCertificateEntry(
          "ca", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  Path kubeconfig(String name, String user) throws IOException {
    return Files.writeString(
        directory.resolve(name + ".kubeconfig"),
        """
        apiVersion: v1
        kind: Config
        current-context: test
        contexts: [{name: test, context: {cluster: test, user: test}}]
        clusters: [{name: test, cluster: {server: "https://127.0.0.1:%s", certificate-authority: ca.crt}}]
        users: [{name: test, user: %s}]
        """
            .formatted(port, user));
  }

  Path kubeconfigOfAccount(String account) throws IOException {
    JsonNode issued =
        call(
            "POST",
            "/api/v1/namespaces/default/serviceaccounts/" + account + "/token",
            "{'apiVersion': 'authentication.k8s.io/v1', 'kind': 'TokenRequest'}");
    return kubeconfig(account, "{token: " + issued.at("/status/token").asText() + "}");
  }

  /** As kubectl apply --server-side does. Returns the objects as the server has them. */
  List<JsonNode> apply(String manifests) throws IOException {
    List<JsonNode> applied = new ArrayList<>();
    for (Object document : new Yaml().loadAll(manifests)) {
      JsonNode object = JSON.valueToTree(document);
      String version = object.path("apiVersion").asText();
      String path =
          "/%s/%s/namespaces/default/%ss/%s?fieldManager=test&fieldValidation=Strict&force=true"
              .formatted(
                  version.equals("v1") ? "api" : "apis",
                  version,
                  object.path("kind").asText().toLowerCase(Locale.ROOT),
                  object.at("/metadata/name").asText());
      applied.add(json(send("PATCH", path, "application/apply-patch+yaml", object.toString())));
    }
    return applied;
  }

  /** The body may be written with single quotes. */
  JsonNode call(String method, String path, String body) throws IOException {
    return json(attempt(method, path, body));
  }

  HttpResponse<String> attempt(String method, String path, String body) {
    return send(
        method,
        path,
        method.equals("PATCH") ? "application/merge-patch+json" : "application/json",
        body.replace('\'', '"'));
  }

  int replicas(String resource) throws IOException {
    return call("GET", "/apis/apps/v1/namespaces/default/" + resource + "/scale", "")
        .at("/spec/replicas")
        .asInt();
  }

  void scale(String resource, int replicas) throws IOException {
    call(
        "PATCH",
        "/apis/apps/v1/namespaces/default/" + resource + "/scale",
        "{'spec': {'replicas': " + replicas + "}}");
  }

  /** How many requests service accounts have made, by the server's own audit log. */
  long requestsOfAccounts() {
    return Stage.read(directory.resolve("audit.log")).lines().count();
  }

  private static JsonNode json(HttpResponse<String> response) throws IOException {
    assertThat(response.statusCode()).as(response.body()).isLessThan(300);
    return JSON.readTree(response.body());
  }

  private HttpResponse<String> send(String method, String path, String type, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port + path))
            .timeout(ofMinutes(1))
            .header("Authorization", "Bearer admin-token")
            .header("Content-Type", type)
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  @Override
  public void close() {
    for (Process process : processes) {
      process.toHandle().destroyForcibly();
      process.onExit().join();
    }
  }
}
