package bulti.core.bytes;

/** Makes an application's codecs. Safe for any thread. */
public interface CodecProvider {
  /** A new codec, which is cheap: every task takes some. */
  Codec newCodec();
}
