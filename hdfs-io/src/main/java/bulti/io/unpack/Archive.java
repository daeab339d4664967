package bulti.io.unpack;

import bulti.io.read.BadInputException;
import bulti.io.store.Store;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files in a zip or tar, in their stored order, less those that a folder would hide. It adds
 * the checks that the streams of Commons Compress leave to their caller.
 */
final class Archive implements Closeable {
  /** Office's and OpenDocument's files are zips with one of these. */
  private static final Set<String> DOCUMENT_PARTS = Set.of("[Content_Types].xml", "mimetype");

  private final String name;
  private final Source source;
  private final ArchiveInputStream<?> entries;
  private @Nullable ArchiveEntry entry;
  private CheckedInputStream bytes;
  private boolean hadFile;
  private boolean hadInput;

  Archive(String name, String format, InputStream in) throws BadInputException {
    this.name = name;
    this.source = new Source(new BufferedInputStream(in, PackedFormats.BUFFER_BYTES));
    this.entries =
        switch (format) {
          case ArchiveStreamFactory.ZIP -> new ZipArchiveInputStream(source, "UTF-8", true, true);
          case ArchiveStreamFactory.TAR ->
              new TarArchiveInputStream(source, TarConstants.DEFAULT_RCDSIZE, "UTF-8");
          default ->
              throw new BadInputException(
                  name + " is a " + format + " archive. Unpack it, or pack it as zip or tar.");
        };
    this.bytes = new CheckedInputStream(InputStream.nullInputStream(), new CRC32());
  }

  /** Moves to the next entry, after all of this one was read. False at the end. */
  boolean advance() throws IOException {
    ArchiveEntry last = entry;
    source.hasEnded = false; // An inflater reads ahead, where headers are read exactly.
    entry = entries.getNextEntry();
    // A zip may give an entry's checksum only after its bytes.
    if (last instanceof ZipArchiveEntry zipped
        && zipped.getCrc() != bytes.getChecksum().getValue()) {
      throw new IOException("Its checksum is wrong for " + last.getName());
    }
    if (entry == null) {
      checkEnd();
      return false;
    }
    checkReadable(entry);
    hadFile |= !entry.isDirectory();
    hadInput |= isInput();
    bytes = new CheckedInputStream(entries, new CRC32());
    return true;
  }

  /** Whether the entry is a file, and neither it nor a folder above it is hidden. */
  boolean isInput() {
    ArchiveEntry current = Objects.requireNonNull(entry);
    return !current.isDirectory()
        && Stream.of(current.getName().split("/"))
            .noneMatch(step -> Store.isHidden(step) && !step.matches("\\.\\.?"));
  }

  /** The archive's path and the entry's, as Java joins those of a jar. */
  String entryName() {
    return name + "!/" + Objects.requireNonNull(entry).getName().replaceFirst("^\\.?/", "");
  }

  InputStream entryBytes() {
    return bytes;
  }

  @Override
  public void close() throws IOException {
    entries.close();
  }

  private void checkReadable(ArchiveEntry next) throws BadInputException {
    if (next instanceof ZipArchiveEntry && DOCUMENT_PARTS.contains(next.getName())) {
      throw new BadInputException(
          name + " is a spreadsheet or another zip-packed document, not text. Export it as CSV.");
    }
    if (next instanceof TarArchiveEntry link
        && (link.isLink() || link.isSymbolicLink())
        && isInput()) {
      throw new BadInputException(
          entryName() + " is a link, which cannot be followed in an archive. Unpack the archive.");
    }
    if (next instanceof ZipArchiveEntry && !entries.canReadEntryData(next)) {
      throw new BadInputException(
          entryName() + " is encrypted, or compressed in an unusual way. Unpack the archive.");
    }
  }

  private void checkEnd() throws IOException {
    // Both formats mark their end, and both streams also take the end of their input for it.
    if (source.hasEnded) {
      throw new EOFException();
    }
    if (hadFile && !hadInput) {
      throw new BadInputException(
          name + " is an archive with no file to read. Names that begin with _ or . are skipped.");
    }
    // Reading on also lets a decompressor around the archive reach its own checksum.
    if (entries instanceof ZipArchiveInputStream) {
      source.transferTo(OutputStream.nullOutputStream());
    }
    for (int padding = source.read(); padding >= 0; padding = source.read()) {
      if (padding != 0) {
        throw new IOException("It has more bytes after the end of its archive");
      }
    }
  }

  private static final class Source extends ProxyInputStream {
    private boolean hasEnded;

    Source(InputStream in) {
      super(in);
    }

    @Override
    protected void afterRead(int count) {
      hasEnded |= count < 0;
    }
  }
}
