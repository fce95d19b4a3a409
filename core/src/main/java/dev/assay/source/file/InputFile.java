package dev.assay.source.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.ZipFile;

/** One file to read, with its first bytes at hand, since those tell its format. */
public final class InputFile {
  private static final int START_BYTES = 2048;

  private final String name;
  private final Path path;
  private final Path original;
  private final long bytes;
  private final byte[] start;
  private final boolean wide;
  private final boolean text;

  private InputFile(String name, Path path, Path original, long bytes, byte[] start) {
    this.name = name;
    this.path = path;
    this.original = original;
    this.bytes = bytes;
    this.start = start;
    wide = isWide();
    text = wide || hasFewControls();
  }

  public static InputFile of(String name, Path path) throws IOException {
    return open(name, path, path);
  }

  /** A file whose format is known, and which only an engine will read. */
  public static InputFile unread(String name, Path path) {
    return new InputFile(name, path, path, 0, new byte[0]);
  }

  /** A working copy that stands for this file, or for an entry of it. */
  public InputFile copiedTo(Path copy, String copyName) throws IOException {
    return open(copyName, copy, original);
  }

  private static InputFile open(String name, Path path, Path original) throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(path)) {
      return new InputFile(
          name,
          path,
          original,
          channel.size(),
          Channels.newInputStream(channel).readNBytes(START_BYTES));
    }
  }

  /** What messages and {@code _FILE_NAME} call it. */
  public String name() {
    return name;
  }

  /** Where its plain bytes are. */
  public Path path() {
    return path;
  }

  /** The file that the user has. */
  public Path original() {
    return original;
  }

  public boolean isCopy() {
    return !path.equals(original);
  }

  public long bytes() {
    return bytes;
  }

  /** The ending of its name, in lower case, without that of a compression. */
  public String ending() {
    return ending(name);
  }

  public static String ending(String name) {
    String plain = Compression.withoutEnding(name.toLowerCase(Locale.ROOT));
    int dot = plain.lastIndexOf('.');
    return dot > plain.lastIndexOf('/') ? plain.substring(dot + 1) : "";
  }

  /** Whether these bytes, each written as one character, stand at an offset. */
  public boolean hasAt(int offset, String signature) {
    return start.length >= offset + signature.length()
        && new String(start, offset, signature.length(), ISO_8859_1).equals(signature);
  }

  public boolean startsWith(String signature) {
    return hasAt(0, signature);
  }

  public boolean isZip() {
    return startsWith("PK\3\4");
  }

  public boolean zipHas(String entry) throws IOException {
    if (!isZip()) {
      return false;
    }
    try (ZipFile zip = openZip()) {
      return zip.getEntry(entry) != null;
    }
  }

  /** The names of entries are read in the format's own code page, which accepts any bytes. */
  public ZipFile openZip() throws IOException {
    return new ZipFile(path.toFile(), Charset.forName("IBM437"));
  }

  /** Whether it starts as text does, in any encoding. */
  public boolean isText() {
    return text;
  }

  private boolean hasFewControls() {
    int controls = 0;
    for (byte each : start) {
      controls += each >= 0 && each < 0x1a && each != 1 && (each < '\t' || each > '\r') ? 1 : 0;
    }
    return controls <= 1 + start.length / 100;
  }

  /** Whether it has two or four bytes for each letter. */
  public boolean isWideText() {
    return wide;
  }

  private boolean isWide() {
    if (startsWith("\u00ff\u00fe")
        || startsWith("\u00fe\u00ff")
        || startsWith("\0\0\u00fe\u00ff")) {
      return true;
    }
    int[] zeros = new int[2];
    for (int i = 0; i < start.length; i++) {
      if (start[i] == 0) {
        zeros[i & 1]++;
      }
    }
    return Math.max(zeros[0], zeros[1]) > 1 + start.length / 4
        && Math.min(zeros[0], zeros[1]) <= start.length / 100;
  }

  /** Its first characters, less leading space. Only the ASCII ones come out right. */
  public String opening() {
    String text = new String(start, ISO_8859_1).replace("\0", "");
    int first = 0;
    while (first < text.length()
        && "\u00ef\u00bb\u00bf\u00ff\u00fe \t\r\n".indexOf(text.charAt(first)) >= 0) {
      first++;
    }
    return text.substring(first);
  }

  public byte[] read(long from, int length) throws IOException {
    if (from + length <= start.length) {
      return Arrays.copyOfRange(start, (int) from, (int) from + length);
    }
    try (InputStream in = Files.newInputStream(path)) {
      in.skipNBytes(Math.min(from, bytes));
      return in.readNBytes(length);
    }
  }
}
