package bulti.core.transport;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.FingerprintTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * TLS 1.3 with a key that lives and dies with the server's process. No authority vouches for it:
 * the client accepts only the certificate that the {@link Greeting} names.
 */
final class Tls {
  private static final String PROTOCOL = "TLSv1.3";
  private static final String DIGEST = "SHA-256";
  private static final int INTEGER = 0x02;
  private static final int BITS = 0x03;
  private static final int IDENTIFIER = 0x06;
  private static final int TEXT = 0x0C;
  private static final int TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final int SET = 0x31;

  private final SslContext context;
  private final String fingerprint;

  Tls() throws IOException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      KeyPair keys = generator.generateKeyPair();
      X509Certificate certificate = certify(keys);
      context =
          SslContextBuilder.forServer(keys.getPrivate(), certificate).protocols(PROTOCOL).build();
      fingerprint =
          HexFormat.of()
              .formatHex(MessageDigest.getInstance(DIGEST).digest(certificate.getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IOException("This JVM cannot make a key for TLS.", e);
    }
  }

  String fingerprint() {
    return fingerprint;
  }

  ChannelHandler server(ByteBufAllocator allocator) {
    return handler(context, allocator);
  }

  static ChannelHandler client(String fingerprint, ByteBufAllocator allocator) throws IOException {
    return handler(
        SslContextBuilder.forClient()
            .protocols(PROTOCOL)
            .trustManager(
                FingerprintTrustManagerFactory.builder(DIGEST).fingerprints(fingerprint).build())
            .build(),
        allocator);
  }

  private static ChannelHandler handler(SslContext context, ByteBufAllocator allocator) {
    SslHandler handler = context.newHandler(allocator);
    // The connection times the whole of its handshake.
    handler.setHandshakeTimeoutMillis(0);
    return handler;
  }

  /** The smallest self-signed certificate of RFC 5280. The JDK has no public way to make one. */
  private static X509Certificate certify(KeyPair keys) throws GeneralSecurityException {
    byte[] ecdsaWithSha256 =
        der(SEQUENCE, der(IDENTIFIER, HexFormat.of().parseHex("2a8648ce3d040302")));
    byte[] commonName = der(IDENTIFIER, HexFormat.of().parseHex("550403"));
    byte[] name = der(SEQUENCE, der(SET, der(SEQUENCE, commonName, der(TEXT, ascii("bulti")))));
    byte[] always =
        der(SEQUENCE, der(TIME, ascii("19700101000000Z")), der(TIME, ascii("99991231235959Z")));
    byte[] serial = der(INTEGER, new byte[] {1});
    byte[] claims =
        der(SEQUENCE, serial, ecdsaWithSha256, name, always, name, keys.getPublic().getEncoded());
    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(claims);
    byte[] signed =
        der(SEQUENCE, claims, ecdsaWithSha256, der(BITS, new byte[] {0}, signer.sign()));
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(signed));
  }

  private static byte[] der(int tag, byte[]... contents) {
    int length = Arrays.stream(contents).mapToInt(content -> content.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xFF) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7F) {
      out.write(0x81);
    }
    out.write(length);
    Arrays.stream(contents).forEach(out::writeBytes);
    return out.toByteArray();
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }
}
