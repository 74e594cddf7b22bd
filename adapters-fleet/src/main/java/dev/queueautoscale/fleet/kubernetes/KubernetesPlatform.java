package dev.queueautoscale.fleet.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.domain.time.Seconds;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Deployments, or the StatefulSets, of one namespace. Two lists read any number of them. */
public final class KubernetesPlatform implements Platform {
  private static final int ATTEMPTS = 3;
  private static final int MOST_VALUES_IN_A_SELECTOR = 50;
  private static final Duration MARKS_TRIED_AGAIN = ofMinutes(10);

  /** What was known of the workers' jobs when a fleet was to shrink holds for no longer. */
  private static final Duration SHRINKS_WITHIN = ofSeconds(3);

  private final ApiServer api;
  private final String namespace;
  private final Kind kind;
  private volatile Instant marksRefusedAt = Instant.MIN;

  public KubernetesPlatform(ApiServer api, String namespace, Kind kind) {
    this.api = api;
    this.namespace = namespace;
    this.kind = kind;
  }

  @Override
  public Map<String, FleetState> read(Set<String> fleets) throws PlatformException {
    List<Controller> found = new ArrayList<>();
    String onlyOne =
        fleets.size() == 1 && fleets.iterator().next().matches("[a-z0-9.-]+")
            ? "&fieldSelector=" + encoded("metadata.name=" + fleets.iterator().next())
            : "";
    api.list(
        controllers(),
        onlyOne,
        item -> {
          if (fleets.contains(item.at("/metadata/name").asText())) {
            found.add(Controller.of(item, kind));
          }
        });
    if (found.isEmpty()) {
      return Map.of();
    }

    Map<String, List<Pod>> pods = new HashMap<>();
    api.list(
        pods(),
        "&fieldSelector="
            + encoded("status.phase!=Failed,status.phase!=Succeeded")
            + "&labelSelector="
            + encoded(selector(found)),
        item -> {
          Pod pod = Pod.of(item, kind, api.now());
          pod.owner()
              .filter(fleets::contains)
              .ifPresent(owner -> pods.computeIfAbsent(owner, any -> new ArrayList<>()).add(pod));
        });
    boolean mayMark = api.now().isAfter(marksRefusedAt.plus(MARKS_TRIED_AGAIN));
    Map<String, FleetState> states = new HashMap<>();
    found.forEach(
        each ->
            states.put(
                each.name(), each.state(pods.getOrDefault(each.name(), List.of()), mayMark)));
    return states;
  }

  /** One that finds the pods of all, and as few others as one selector can. */
  private static String selector(List<Controller> controllers) {
    List<String> terms = new ArrayList<>();
    for (String key : new TreeSet<>(controllers.get(0).labels().keySet())) {
      List<String> values =
          controllers.stream().map(each -> each.labels().getOrDefault(key, "")).distinct().toList();
      if (!values.contains("")) {
        terms.add(
            values.size() > MOST_VALUES_IN_A_SELECTOR
                ? key
                : key + " in (" + String.join(",", values) + ")");
      }
    }
    return String.join(",", terms);
  }

  /** Each update of the status changes the version too, so a conflict alone shows no rival. */
  @Override
  public boolean resize(String fleet, int from, int to) throws PlatformException {
    String path = controllers() + "/" + encoded(fleet) + "/scale";
    Instant deadline = api.now().plus(SHRINKS_WITHIN);
    for (int attempt = 1; ; attempt++) {
      JsonNode scale = ApiServer.json(api.send("GET", path, ""));
      if (scale.at("/spec/replicas").asInt() != from) {
        return false;
      }
      if (to < from && api.now().isAfter(deadline)) {
        throw new PlatformException(
            "the API server took over %s, in which an idle pod may take a job"
                .formatted(Seconds.text(SHRINKS_WITHIN)));
      }
      ObjectNode patch = Json.MAPPER.createObjectNode();
      patch
          .putObject("metadata")
          .put("resourceVersion", scale.at("/metadata/resourceVersion").asText());
      patch.putObject("spec").put("replicas", to);
      HttpResponse<byte[]> response = api.send("PATCH", path, patch.toString());
      if (response.statusCode() != 409 || attempt == ATTEMPTS) {
        ApiServer.json(response);
        return true;
      }
    }
  }

  @Override
  public void mark(Set<String> marked, Set<String> unmarked) throws PlatformException {
    for (String pod : Stream.concat(unmarked.stream(), marked.stream()).toList()) {
      ObjectNode patch = Json.MAPPER.createObjectNode();
      patch
          .putObject("metadata")
          .putObject("annotations")
          .put(Pod.COST, marked.contains(pod) ? Pod.MARK : null);
      HttpResponse<byte[]> response =
          api.send("PATCH", pods() + "/" + encoded(pod), patch.toString());
      if (response.statusCode() == 403) {
        // The right is optional, and a fleet shrinks in the other ways without it.
        marksRefusedAt = api.now();
        return;
      }
      if (response.statusCode() != 404) {
        ApiServer.json(response);
      }
    }
  }

  @Override
  public List<Refusal> refusals(String fleet) throws PlatformException {
    List<Refusal> refusals = new ArrayList<>();
    String scale = kind.resource + "/scale";
    for (String right :
        List.of("list " + kind.resource, "list pods", "get " + scale, "patch " + scale)) {
      if (!allowed(right, right.endsWith(scale) ? fleet : "")) {
        refusals.add(
            new Refusal(
                "it may not " + right + " in " + namespace + "; add that to its Role", true));
      }
    }
    if (kind == Kind.DEPLOYMENT && !allowed("patch pods", "")) {
      refusals.add(
          new Refusal(
              "it may not patch pods in "
                  + namespace
                  + ", so it can't choose an idle pod, and shrinks less often",
              false));
    }
    return refusals;
  }

  private boolean allowed(String right, String name) throws PlatformException {
    String[] words = right.split("[ /]", -1);
    ObjectNode review =
        Json.MAPPER
            .createObjectNode()
            .put("apiVersion", "authorization.k8s.io/v1")
            .put("kind", "SelfSubjectAccessReview");
    review
        .putObject("spec")
        .putObject("resourceAttributes")
        .put("namespace", namespace)
        .put("verb", words[0])
        .put("group", words[1].equals("pods") ? "" : "apps")
        .put("resource", words[1])
        .put("subresource", words.length > 2 ? words[2] : "")
        .put("name", name);
    return ApiServer.json(
            api.send(
                "POST",
                "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                review.toString()))
        .at("/status/allowed")
        .asBoolean();
  }

  @Override
  public Duration pace() {
    return ofSeconds(1);
  }

  private String controllers() {
    return "/apis/apps/v1/namespaces/" + encoded(namespace) + "/" + kind.resource;
  }

  private String pods() {
    return "/api/v1/namespaces/" + encoded(namespace) + "/pods";
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KubernetesPlatform platform
        && api.equals(platform.api)
        && namespace.equals(platform.namespace)
        && kind == platform.kind;
  }

  @Override
  public int hashCode() {
    return Objects.hash(api, namespace, kind);
  }
}
