package dev.queueautoscale.web.http;

import static java.time.Duration.ofSeconds;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.stream.ChunkedNioStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One connection, which carries one request and its answer, each under a deadline. */
@SuppressWarnings("FutureReturnValueIgnored") // whatever fails ends in the connection's closing
final class Exchange extends SimpleChannelInboundHandler<HttpRequest> {
  private static final Duration TO_ASK = ofSeconds(10);
  private static final Duration TO_READ = ofSeconds(60);
  private static final int CHUNK_BYTES = 32 << 10;
  private static final Pattern TAKES_GZIP = Pattern.compile("(?i)\\bgzip(?! *; *q=0[.0]* *(,|$))");

  /** The page may load only its own files, and no other site may embed or read anything. */
  private static final Map<String, String> HEADERS =
      Map.ofEntries(
          Map.entry(
              "Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
                  + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                  + " require-trusted-types-for 'script'"),
          Map.entry("Cross-Origin-Resource-Policy", "same-origin"),
          Map.entry("Referrer-Policy", "no-referrer"),
          Map.entry("X-Content-Type-Options", "nosniff"),
          Map.entry("Cache-Control", "no-store"),
          // By this the page tells our errors from a proxy's.
          Map.entry("Queue-Autoscale", "1"),
          Map.entry("Connection", "close"),
          Map.entry("Allow", "GET, HEAD"));

  private final Function<HttpRequest, CompletableFuture<Rendered>> answers;
  private Future<?> deadline = new CompletableFuture<>();
  private boolean asked;

  Exchange(Function<HttpRequest, CompletableFuture<Rendered>> answers) {
    this.answers = answers;
  }

  @Override
  public void channelActive(ChannelHandlerContext connection) {
    closeAfter(TO_ASK, connection);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext connection, HttpRequest request) {
    if (!asked) {
      asked = true;
      closeAfter(TO_READ, connection);
      boolean gzip = TAKES_GZIP.matcher(request.headers().get("Accept-Encoding", "")).find();
      answers
          .apply(request)
          .thenAcceptAsync(answer -> send(answer, gzip, connection), connection.executor());
    }
  }

  /** The codec leaves the body out for HEAD. */
  private static void send(Rendered answer, boolean gzip, ChannelHandlerContext connection) {
    HttpResponse head =
        new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(answer.status()));
    HttpHeaders headers = head.headers();
    HEADERS.forEach(headers::set);
    headers.set("Content-Type", answer.contentType()).set("Content-Length", answer.length(gzip));
    if (gzip) {
      headers.set("Content-Encoding", "gzip");
    }
    if (answer.status() == 401) {
      headers.set("WWW-Authenticate", "Basic realm=\"queue-autoscale\", charset=\"UTF-8\"");
    }
    try {
      var body = new ChunkedNioStream(Channels.newChannel(answer.open(gzip)), CHUNK_BYTES);
      connection.write(head);
      connection.writeAndFlush(new HttpChunkedInput(body)).addListener(ChannelFutureListener.CLOSE);
    } catch (IOException e) {
      connection.close();
    }
  }

  private void closeAfter(Duration limit, ChannelHandlerContext connection) {
    deadline.cancel(false);
    deadline =
        connection
            .executor()
            .schedule(() -> connection.close(), limit.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext connection, Object event) {
    if (event instanceof ChannelInputShutdownEvent && !asked) {
      connection.close();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext connection) {
    deadline.cancel(false);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext connection, Throwable cause) {
    connection.close();
  }
}
