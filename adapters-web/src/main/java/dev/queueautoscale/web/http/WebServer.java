package dev.queueautoscale.web.http;

import dev.queueautoscale.application.event.DaemonThreads;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Serves fixed routes to GET and HEAD. It is built on Netty, where a slow client holds no thread,
 * and which the Redis client has mostly loaded anyway.
 */
public final class WebServer implements AutoCloseable {
  /** A health probe has no token to send, and waits for no other route, so it must not block. */
  public static final String HEALTH = "/healthz";

  /** Ends the path of a route that answers for any name there. */
  public static final String ANY = "{name}";

  /** Clients must not use up the file descriptors that scaling needs. */
  static final int MOST_CONNECTIONS = 500;

  /** Room for the cookies of a proxy's sign-in. */
  private static final int LONGEST_HEAD = 32 << 10;

  /** What one path answers. */
  public interface Route {
    Response answer(Query query);
  }

  /** A route whose answer grows with the cluster. Only one of these is made at a time. */
  public interface LargeRoute extends Route {}

  private final EventLoopGroup thread =
      new MultiThreadIoEventLoopGroup(1, DaemonThreads.named("http"), NioIoHandler.newFactory());
  private final Set<SocketChannel> connections = new LinkedHashSet<>();
  private final Router router;
  private final int port;

  public WebServer(InetSocketAddress address, Optional<String> token, Map<String, Route> routes)
      throws IOException {
    router = new Router(new AccessCheck(token), routes);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(thread)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.ALLOCATOR, new UnpooledByteBufAllocator(false))
            // A client may close its own side as soon as it has asked.
            .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
            .childHandler(new Welcome())
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      close();
      throw new IOException(bound.cause().getMessage(), bound.cause());
    }
    port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
  }

  public int port() {
    return port;
  }

  private final class Welcome extends ChannelInitializer<SocketChannel> {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // nothing follows from the closing
    protected void initChannel(SocketChannel connection) {
      // The oldest gives way, so that silent clients can't keep a health probe out.
      if (connections.size() >= MOST_CONNECTIONS) {
        connections.iterator().next().close();
      }
      connections.add(connection);
      connection.closeFuture().addListener(closed -> connections.remove(connection));
      var limits =
          new HttpDecoderConfig()
              .setMaxInitialLineLength(LONGEST_HEAD)
              .setMaxHeaderSize(LONGEST_HEAD)
              // People type requests by hand, and shell probes end their lines with LF alone.
              .setStrictLineParsing(false);
      connection
          .pipeline()
          .addLast(new HttpServerCodec(limits), new ChunkedWriteHandler())
          .addLast(new Exchange(router::answer));
    }
  }

  /** The port is free once this returns. */
  @Override
  public void close() {
    thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    router.close();
  }
}
