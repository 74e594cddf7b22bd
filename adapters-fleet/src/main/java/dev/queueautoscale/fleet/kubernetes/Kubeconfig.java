package dev.queueautoscale.fleet.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** The files that kubectl reads. Where several have an entry of one name, the first counts. */
record Kubeconfig(List<Path> files, Optional<String> context) implements AccessSource {
  /** Ignoring any of these would reach another server, or act as another user, than was meant. */
  private static final List<String> UNSUPPORTED =
      List.of("proxy-url", "tls-server-name", "auth-provider", "username", "as");

  /** Paths in an entry are relative to its own file. */
  private record Entry(Path file, JsonNode fields) {
    Optional<String> text(String field) {
      return Json.text(fields, field);
    }

    Optional<String> fileAt(String field) throws PlatformException {
      Optional<Path> path = text(field).map(file::resolveSibling);
      try {
        return path.isPresent()
            ? Optional.of(Files.readString(path.get()).strip())
            : Optional.empty();
      } catch (IOException e) {
        throw problem("its " + field + ", " + path.orElseThrow() + ", can't be read");
      }
    }

    Optional<String> pem(String field) throws PlatformException {
      Optional<String> inline = text(field + "-data");
      try {
        return inline.isPresent()
            ? Optional.of(new String(Base64.getMimeDecoder().decode(inline.get()), UTF_8))
            : fileAt(field);
      } catch (IllegalArgumentException e) {
        throw problem("its " + field + "-data is not base64");
      }
    }

    PlatformException problem(String text) {
      return new PlatformException(file + ": " + text);
    }
  }

  @Override
  public Access read() throws PlatformException {
    List<Entry> documents = documents();
    Entry chosen = named(documents, "context", contextIn(documents));
    Entry cluster = named(documents, "cluster", chosen.text("cluster").orElse(""));
    Optional<String> userName = chosen.text("user");
    Entry user =
        userName.isPresent()
            ? named(documents, "user", userName.get())
            : new Entry(chosen.file, Json.MAPPER.missingNode());
    if (cluster.fields.path("insecure-skip-tls-verify").asBoolean()) {
      throw cluster.problem(
          "insecure-skip-tls-verify is not supported; give a certificate-authority");
    }
    Optional<String> token = user.fileAt("tokenFile").or(() -> user.text("token"));
    return new Access(
        server(cluster),
        cluster.pem("certificate-authority"),
        chosen.text("namespace").orElse("default"),
        new Credentials(token, user.pem("client-certificate"), user.pem("client-key"), Instant.MAX),
        user.fields.hasNonNull("exec") ? Optional.of(plugin(user, cluster)) : Optional.empty());
  }

  /** Otherwise {@code kubectl config use-context} would have us scale another cluster's fleets. */
  @Override
  public AccessSource pinned() throws PlatformException {
    return new Kubeconfig(files, Optional.of(contextIn(documents())));
  }

  private String contextIn(List<Entry> documents) throws PlatformException {
    return context
        .or(
            () ->
                documents.stream()
                    .flatMap(each -> each.text("current-context").stream())
                    .findFirst())
        .orElseThrow(
            () -> documents.get(0).problem("it has no current-context; set fleet.context"));
  }

  private List<Entry> documents() throws PlatformException {
    List<Entry> documents = new ArrayList<>();
    for (Path file : files) {
      if (Files.exists(file)) {
        try (InputStream in = Files.newInputStream(file)) {
          Object read = new Yaml(new SafeConstructor(new LoaderOptions())).load(in);
          documents.add(
              new Entry(
                  file.toAbsolutePath(), Json.MAPPER.valueToTree(read == null ? Map.of() : read)));
        } catch (IOException | YAMLException | IllegalArgumentException e) {
          // The parser's message would quote a line, which may hold a token.
          throw new PlatformException(file + " can't be read as YAML; try kubectl config view");
        }
      }
    }
    if (documents.isEmpty()) {
      throw new PlatformException(
          "there is no kubeconfig at "
              + files.get(0)
              + "; set fleet.kubeconfig or KUBECONFIG, or run in the cluster");
    }
    return documents;
  }

  private static Entry named(List<Entry> documents, String kind, String name)
      throws PlatformException {
    for (Entry document : documents) {
      JsonNode found = Json.find(document.fields.path(kind + "s"), "name", name);
      if (!found.isMissingNode()) {
        Entry entry = new Entry(document.file, found.path(kind));
        Optional<String> unsupported =
            UNSUPPORTED.stream().filter(entry.fields::hasNonNull).findFirst();
        if (unsupported.isPresent()) {
          throw entry.problem(
              unsupported.get()
                  + " is not supported; use a context that reaches the server directly, with a token, a client certificate or an exec plugin");
        }
        return entry;
      }
    }
    throw documents.get(0).problem("it has no " + kind + " '" + name + "'");
  }

  private static URI server(Entry cluster) throws PlatformException {
    try {
      URI server = new URI(cluster.text("server").orElse("").replaceFirst("/+$", ""));
      if (server.getHost() != null
          && server.getUserInfo() == null
          && String.valueOf(server.getScheme()).matches("https?")) {
        return server;
      }
    } catch (URISyntaxException e) {
      // It is refused like any other that is no address.
    }
    throw cluster.problem("its server must be an address, as in https://example.com:6443");
  }

  private static WorkerCommand plugin(Entry user, Entry cluster) throws PlatformException {
    JsonNode exec = user.fields.path("exec");
    String program =
        Json.text(exec, "command").orElseThrow(() -> user.problem("its exec has no command"));
    List<String> arguments = new ArrayList<>();
    arguments.add(program.contains("/") ? user.file.resolveSibling(program).toString() : program);
    exec.path("args").forEach(argument -> arguments.add(argument.asText()));

    ObjectNode info =
        Json.MAPPER
            .createObjectNode()
            .put("apiVersion", exec.path("apiVersion").asText())
            .put("kind", "ExecCredential");
    ObjectNode spec = info.putObject("spec").put("interactive", false);
    if (exec.path("provideClusterInfo").asBoolean()) {
      spec.set("cluster", cluster.fields);
    }
    Map<String, String> environment =
        new HashMap<>(Map.of("KUBERNETES_EXEC_INFO", info.toString()));
    exec.path("env")
        .forEach(each -> environment.put(each.path("name").asText(), each.path("value").asText()));
    return new WorkerCommand(arguments, user.file.resolveSibling("."), environment);
  }
}
