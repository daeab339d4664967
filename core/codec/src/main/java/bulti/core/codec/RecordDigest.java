package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Checksums;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a record's content, whatever the order of its hash tables. An object's digest is that of
 * its own bytes, with a digest in place of each part, and a table's is the sum of its entries'.
 */
final class RecordDigest {
  /** Cycles end here. Ending them where they close would make the way into them matter. */
  private static final int DEPTH = 32;

  private final FormChooser chooser;
  private final GraphWriter writer;
  private final Map<Class<?>, Form> fieldForms = new HashMap<>();

  /** For each depth, the objects that this record was found to have there. */
  private final List<Map<Object, Long>> known = new ArrayList<>();

  private int depth;

  RecordDigest(Forms forms, FormChooser chooser) {
    this.chooser = chooser;
    writer = new GraphWriter(forms, this);
  }

  long of(@Nullable Object record) {
    ByteOutput out = new ByteOutput(64);
    depth = 0;
    try {
      writer.write(record, out);
    } finally {
      known.clear();
    }
    return takeHash(out, 0);
  }

  /** Appends the digest of a part. */
  void write(Object value, Form form, ByteOutput out) {
    if (form.isFlat()) {
      form.writeTag(out);
      form.code.write(value, writer, out);
    } else if (depth < DEPTH) {
      if (known.size() == depth) {
        known.add(new IdentityHashMap<>());
      }
      Map<Object, Long> atThisDepth = known.get(depth);
      Long digest = atThisDepth.get(value);
      if (digest == null) {
        boolean parentListsParts = writer.takeHashOrder();
        depth++;
        digest = computeOrSkip(value, form, out);
        depth--;
        if (parentListsParts) {
          writer.noteHashOrder();
        }
        atThisDepth.put(value, digest);
      }
      out.writeLong(digest);
    }
  }

  /** The record was written, so this is a part that the application's own serializer leaves out. */
  private long computeOrSkip(Object value, Form form, ByteOutput out) {
    int start = out.size();
    try {
      return compute(value, form, out);
    } catch (UncheckedIOException | UnsupportedOperationException refused) {
      out.resize(start);
      return 0;
    }
  }

  private long compute(Object value, Form form, ByteOutput out) {
    int start = out.size();
    long sum = 0;
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        writer.write(entry.getKey(), out);
        writer.write(entry.getValue(), out);
        sum += takeHash(out, start);
      }
    } else if (value instanceof Collection<?> elements) {
      boolean unordered = HashOrder.isUnordered(elements);
      for (Object element : elements) {
        writer.write(element, out);
        sum = (unordered ? sum : 31 * sum) + takeHash(out, start);
      }
    } else {
      Form content =
          form instanceof NoForm ? fieldForms.computeIfAbsent(form.type, chooser::byFields) : form;
      content.writeTag(out);
      content.code.write(value, writer, out);
      // What a class lists by itself counts as a bag of bytes, since its entries cannot be told
      // apart.
      if (writer.takeHashOrder()) {
        for (int at = start; at < out.size(); at++) {
          sum += mix(out.array()[at] + 256);
        }
        out.resize(start);
      }
      sum += takeHash(out, start);
    }
    return sum;
  }

  /** Hashes the bytes from {@code start} on, and drops them. */
  private static long takeHash(ByteOutput out, int start) {
    int checksum = Checksums.crc32c(out.array(), start, out.size() - start);
    long hash = mix((long) (out.size() - start) << 32 | Integer.toUnsignedLong(checksum));
    out.resize(start);
    return hash;
  }

  private static long mix(long bits) {
    long mixed = bits * 0x9E3779B97F4A7C15L;
    return (mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L;
  }
}
