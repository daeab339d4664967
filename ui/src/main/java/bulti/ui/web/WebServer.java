package bulti.ui.web;

import bulti.core.log.Log;
import bulti.ui.page.Site;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Speaks HTTP: one request for each connection, on one thread, so that visitors cannot load the
 * driver.
 */
final class WebServer {
  private static final Log LOG = Log.of(WebServer.class);
  private static final int MOST_CONNECTIONS = 128;
  private static final int LONGEST_CONNECTION_SECONDS = 30;
  private static final int LONGEST_LINE = 8 << 10;
  private static final int LONGEST_HEADERS = 64 << 10;

  private final EventLoopGroup loop =
      new NioEventLoopGroup(1, new DefaultThreadFactory("web", true));
  private final AtomicInteger connections = new AtomicInteger();
  private final Router router;

  WebServer(Router router) {
    this.router = router;
  }

  void serve(SocketChannel visitor) throws IOException {
    if (connections.get() >= MOST_CONNECTIONS) {
      visitor.close();
      return;
    }
    connections.incrementAndGet();
    NioSocketChannel channel = new NioSocketChannel(visitor);
    channel
        .pipeline()
        .addLast(new HttpServerCodec(LONGEST_LINE, LONGEST_HEADERS, LONGEST_LINE), new Exchange());
    loop.register(channel).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    Future<?> deadline =
        loop.schedule(
            () -> {
              Future<?> unused = channel.close();
            },
            LONGEST_CONNECTION_SECONDS,
            TimeUnit.SECONDS);
    channel
        .closeFuture()
        .addListener(
            closed -> {
              deadline.cancel(false);
              connections.decrementAndGet();
            });
  }

  void close() {
    Future<?> unused = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
  }

  private final class Exchange extends SimpleChannelInboundHandler<HttpRequest> {
    private boolean answered;

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
      if (answered) {
        return;
      }
      answered = true;
      Reply reply = replyTo(request, context.channel());
      byte[] body = reply.body().getBytes(StandardCharsets.UTF_8);
      FullHttpResponse response =
          new DefaultFullHttpResponse(
              HttpVersion.HTTP_1_1,
              HttpResponseStatus.valueOf(reply.status()),
              Unpooled.wrappedBuffer(body));
      reply.headers().forEach(response.headers()::set);
      response
          .headers()
          .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length)
          .set(HttpHeaderNames.CONNECTION, "close")
          .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
          .set(HttpHeaderNames.X_FRAME_OPTIONS, "SAMEORIGIN")
          .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, Site.CONTENT_POLICY)
          .set("referrer-policy", "same-origin")
          .set("x-content-type-options", "nosniff");
      context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }

    private Reply replyTo(HttpRequest request, Channel channel) {
      try {
        return router.route(
            request,
            (InetSocketAddress) channel.remoteAddress(),
            (InetSocketAddress) channel.localAddress());
      } catch (RuntimeException e) {
        LOG.warn("A web page could not be made.", e);
        return Reply.text(500, "The page could not be made. The driver's log says why.");
      }
    }

    /** A visitor who goes away is not the application's concern. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      Future<?> unused = context.close();
    }
  }
}
