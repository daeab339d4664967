package bulti.core.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each end's proof of the secret. Until it is done, only a fixed number of bytes is read.
 *
 * <ol>
 *   <li>The server sends a {@link Greeting} with a challenge. TLS starts here, if it says so.
 *   <li>The client sends its own challenge and its proof.
 *   <li>The server checks that, and sends its proof.
 * </ol>
 *
 * <p>Without TLS, each direction then gets a {@link StreamCipher}, whose key comes from the secret
 * and both challenges.
 */
abstract class Handshake extends ByteToMessageDecoder {
  private static final String CLIENT = "client";
  private static final String SERVER = "server";

  private boolean refused;

  /** Tells a link that its peer has proved the secret. Under TLS it needs no ciphers. */
  record Proved(
      Liveness liveness, @Nullable StreamCipher outgoing, @Nullable StreamCipher incoming) {
    static Proved between(
        String own, String peer, Secret secret, byte[] greeting, byte[] challenge) {
      Greeting terms = Greeting.decode(greeting);
      return terms.certificate() != null
          ? new Proved(terms.liveness(), null, null)
          : new Proved(
              terms.liveness(),
              new StreamCipher(secret.prove("key of the " + own, greeting, challenge)),
              new StreamCipher(secret.prove("key of the " + peer, greeting, challenge)));
    }
  }

  /** How many bytes the next step reads. */
  abstract int expected();

  abstract void step(ChannelHandlerContext context, byte[] received) throws IOException;

  @Override
  protected final void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
    if (refused) {
      in.skipBytes(in.readableBytes());
    } else if (in.readableBytes() >= expected()) {
      byte[] received = new byte[expected()];
      in.readBytes(received);
      try {
        step(context, received);
      } catch (IOException | RuntimeException e) {
        refused = true;
        context.fireExceptionCaught(e);
      }
    }
  }

  final void finish(ChannelHandlerContext context, Proved proved) {
    context.fireUserEventTriggered(proved);
    context.pipeline().remove(this);
  }

  private static void send(ChannelHandlerContext context, byte[]... parts) {
    var unused = context.writeAndFlush(Unpooled.wrappedBuffer(parts), context.voidPromise());
  }

  private static void require(byte[] proof, byte[] expected) throws IOException {
    if (!MessageDigest.isEqual(proof, expected)) {
      throw new IOException("The peer does not have this application's secret.");
    }
  }

  /** The end that accepted the connection. */
  static final class Server extends Handshake {
    private final Secret secret;
    private final @Nullable Tls tls;
    private final byte[] greeting;

    Server(Secret secret, Liveness liveness, @Nullable Tls tls) {
      this.secret = secret;
      this.tls = tls;
      this.greeting = new Greeting(liveness, tls == null ? null : tls.fingerprint()).encode();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
      send(context, greeting);
      if (tls != null) {
        context.pipeline().addFirst(tls.server(context.alloc()));
      }
      context.fireChannelActive();
    }

    @Override
    int expected() {
      return 2 * Secret.BYTES;
    }

    @Override
    void step(ChannelHandlerContext context, byte[] received) throws IOException {
      byte[] challenge = Arrays.copyOf(received, Secret.BYTES);
      require(
          Arrays.copyOfRange(received, Secret.BYTES, received.length),
          secret.prove(CLIENT, greeting, challenge));
      send(context, secret.prove(SERVER, greeting, challenge));
      finish(context, Proved.between(SERVER, CLIENT, secret, greeting, challenge));
    }
  }

  /** The end that made the connection. */
  static final class Client extends Handshake {
    private final Secret secret;
    private final byte[] challenge = Secret.challenge();
    private byte @Nullable [] greeting;

    Client(Secret secret) {
      this.secret = secret;
    }

    @Override
    int expected() {
      return greeting == null ? Greeting.BYTES : Secret.BYTES;
    }

    @Override
    void step(ChannelHandlerContext context, byte[] received) throws IOException {
      if (greeting != null) {
        require(received, secret.prove(SERVER, greeting, challenge));
        finish(context, Proved.between(CLIENT, SERVER, secret, greeting, challenge));
        return;
      }
      String certificate = Greeting.decode(received).certificate();
      if (certificate != null) {
        if (actualReadableBytes() > 0) {
          throw new IOException("The peer sent bytes outside TLS.");
        }
        context.pipeline().addFirst(Tls.client(certificate, context.alloc()));
      }
      greeting = received;
      send(context, challenge, secret.prove(CLIENT, received, challenge));
    }
  }
}
