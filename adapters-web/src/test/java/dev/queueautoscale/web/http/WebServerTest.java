package dev.queueautoscale.web.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebServerTest {
  private static final String TOKEN = "sésame-ouvre-toi";
  private static final String BEARER = "Authorization: Bearer " + TOKEN + "\r\n";
  private static final String LARGE = "a line of metrics\n".repeat(50_000);

  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final AtomicInteger renderings = new AtomicInteger();
  private final List<Socket> clients = new ArrayList<>();
  private WebServer server;

  @BeforeEach
  void serve() throws IOException {
    WebServer.Route slow =
        query -> {
          renderings.incrementAndGet();
          released.join();
          return new Response(200, "text/plain", LARGE);
        };
    server =
        new WebServer(
            new InetSocketAddress("127.0.0.1", 0),
            Optional.of(TOKEN),
            Map.of(WebServer.HEALTH, query -> Response.text(200, "ok"), "/slow", slow));
  }

  @AfterEach
  void close() throws IOException {
    released.complete(null);
    for (Socket client : clients) {
      client.close();
    }
    server.close();
  }

  private Socket send(byte[] bytes) throws IOException {
    Socket client = new Socket("127.0.0.1", server.port());
    clients.add(client);
    // Shorter than the server's patience, so an answer can't be owed to another client's timeout.
    client.setSoTimeout(9000);
    client.getOutputStream().write(bytes);
    return client;
  }

  private Socket ask(String request, String headers) throws IOException {
    return send((request + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n").getBytes(UTF_8));
  }

  private static String answer(Socket client) throws IOException {
    return new String(client.getInputStream().readAllBytes(), ISO_8859_1);
  }

  private static String body(String answer) {
    return answer.substring(answer.indexOf("\r\n\r\n") + 4);
  }

  @ParameterizedTest
  @ValueSource(ints = {16, WebServer.MOST_CONNECTIONS + 20})
  void clientsThatStopHalfWayKeepNobodyWaiting(int silent) throws IOException {
    for (int i = 0; i < silent; i++) {
      send(new byte[] {'G'});
    }
    released.complete(null);
    assertThat(answer(ask("GET /healthz", ""))).startsWith("HTTP/1.1 200").endsWith("ok\n");
    assertThat(body(answer(ask("GET /slow", BEARER)))).isEqualTo(LARGE);
  }

  @Test
  void fiftyScrapesAtOnceAreAllAnsweredAndShareTheWork() throws IOException {
    List<Socket> scrapes = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      scrapes.add(ask("GET /slow", BEARER));
    }
    assertThat(answer(ask("GET /healthz", ""))).startsWith("HTTP/1.1 200");
    released.complete(null);
    for (Socket scrape : scrapes) {
      assertThat(body(answer(scrape))).isEqualTo(LARGE);
    }
    assertThat(renderings).hasValueLessThan(10);
  }

  @Test
  void healthIsAnsweredWhileEveryThreadIsHeldUp() throws IOException {
    for (int i = 0; i < 10; i++) {
      ask("GET /slow?" + i, BEARER);
    }
    assertThat(answer(ask("GET /healthz", ""))).startsWith("HTTP/1.1 200");
  }

  @Test
  void aBodyIsCompressedOnlyForThoseWhoAskAndLeftOutForHead() throws IOException {
    released.complete(null);
    String packed = answer(ask("GET /slow", BEARER + "Accept-Encoding: br, gzip;q=0.5\r\n"));
    assertThat(packed).contains("Content-Encoding: gzip");
    assertThat(new GZIPInputStream(new ByteArrayInputStream(body(packed).getBytes(ISO_8859_1))))
        .hasContent(LARGE);
    assertThat(answer(ask("GET /slow", BEARER + "Accept-Encoding: gzip;q=0\r\n"))).endsWith(LARGE);
    assertThat(answer(ask("HEAD /slow", BEARER)))
        .contains("Content-Length: " + LARGE.length())
        .endsWith("\r\n\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "ISO-8859-1"})
  void aTokenBeyondAsciiWorksHoweverItIsSent(String charset) throws IOException {
    released.complete(null);
    String basic = "Basic " + Base64.getEncoder().encodeToString((":" + TOKEN).getBytes(charset));
    for (String credentials : List.of("Bearer " + TOKEN, basic)) {
      String request = "HEAD /slow HTTP/1.0\r\nAuthorization: " + credentials + "\r\n\r\n";
      assertThat(answer(send(request.getBytes(charset)))).startsWith("HTTP/1.1 200");
    }
    assertThat(answer(ask("HEAD /slow", BEARER.replace('é', '?')))).startsWith("HTTP/1.1 401");
  }

  @Test
  void aProbeFromAShellIsAnswered() throws IOException {
    Socket probe = send("GET /healthz HTTP/1.0\n\n".getBytes(UTF_8));
    probe.shutdownOutput();
    assertThat(answer(probe)).endsWith("ok\n");
  }

  @Test
  void whatIsMalformedOrTooLongIsRefused() throws IOException {
    assertThat(answer(send("nonsense\r\n\r\n".getBytes(UTF_8)))).startsWith("HTTP/1.1 400");
    assertThat(answer(ask("GET /slow?name=%zz", BEARER))).startsWith("HTTP/1.1 400");
    assertThat(answer(ask("GET /healthz", "Cookie: " + "x".repeat(33_000) + "\r\n")))
        .startsWith("HTTP/1.1 400");
  }

  @Test
  void aPortThatIsTakenIsAnError() {
    var taken = new InetSocketAddress("127.0.0.1", server.port());
    assertThatThrownBy(() -> new WebServer(taken, Optional.empty(), Map.of()))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("in use");
  }
}
