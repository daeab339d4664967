package bulti.sql.function;

import static bulti.sql.type.Primitive.BINARY;
import static bulti.sql.type.Primitive.INTEGER;
import static bulti.sql.type.Primitive.LONG;
import static bulti.sql.type.Primitive.STRING;

import bulti.sql.term.Term;
import bulti.sql.type.SqlType;
import bulti.sql.value.RowHash;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Hashes, and bytes as text. */
final class DigestFunctions {
  private DigestFunctions() {}

  static @Nullable Term define(Invocation call) {
    return switch (call.name()) {
      case "md5" -> call.takes(BINARY).gives(STRING, (byte[] bytes) -> digest("MD5", bytes));
      case "sha", "sha1" ->
          call.takes(BINARY).gives(STRING, (byte[] bytes) -> digest("SHA-1", bytes));
      case "sha2" ->
          call.takes(BINARY, INTEGER)
              .nullable()
              .gives(
                  STRING,
                  (byte[] bytes, Integer bits) ->
                      switch (bits) {
                        case 0 -> digest("SHA-256", bytes);
                        case 224, 256, 384, 512 -> digest("SHA-" + bits, bytes);
                        default -> null;
                      });
      case "crc32" -> call.takes(BINARY).gives(LONG, DigestFunctions::checksum);
      case "hash" -> hash(call.atLeast(1));
      case "base64" ->
          call.takes(BINARY)
              .gives(STRING, (byte[] bytes) -> Base64.getMimeEncoder().encodeToString(bytes));
      case "unbase64" ->
          call.takes(STRING).gives(BINARY, (String text) -> Base64.getMimeDecoder().decode(text));
      case "hex" ->
          call.arity(1).type(0).isNumeric()
              ? call.takes(LONG)
                  .gives(STRING, (Long bits) -> Long.toHexString(bits).toUpperCase(Locale.ROOT))
              : call.takes(BINARY)
                  .gives(STRING, (byte[] bytes) -> HexFormat.of().withUpperCase().formatHex(bytes));
      default -> null;
    };
  }

  private static Term hash(Invocation call) {
    List<SqlType> types = call.types();
    if (!types.stream().allMatch(SqlType::isOrderable)) {
      throw call.mismatch("HASH_MAP_TYPE", "equal maps may differ in their hashes");
    }
    return call.nullable(false)
        .computes(INTEGER, Kernels.ofNullable(values -> RowHash.of(values, types)));
  }

  private static long checksum(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }

  private static String digest(String algorithm, byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This JVM lacks " + algorithm + ".", e);
    }
  }
}
