package dev.assay.source.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.assay.source.ReadOptions;
import dev.assay.source.feed.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a file's bytes into text. What is mostly UTF-8 is UTF-8, and ICU names the rest. */
public final class Encodings {
  /** Stands for bytes that the encoding lacks. Unicode keeps it out of real text. */
  public static final char BAD_BYTES = '\ufdd0';

  private static final int WINDOW = 1 << 16;
  private static final int DECISIVE_LINES = 50_000;
  private static final int EVIDENCE_BYTES = 8000;

  /** ICU's confidence in an encoding that is possible, and has nothing to show for it. */
  private static final int MERELY_POSSIBLE = 10;

  private static final int CERTAIN = 100;
  private static final double CLOSE = 0.8;
  private static final String WESTERN = "windows-1252";

  /** What the web's table of labels takes a name for, where Java takes it for less. */
  private static final Map<String, String> WEB_MEANINGS =
      Map.ofEntries(
          Map.entry("ISO-8859-1", WESTERN),
          Map.entry("US-ASCII", WESTERN),
          Map.entry("ISO-8859-9", "windows-1254"),
          Map.entry("TIS-620", "x-windows-874"),
          Map.entry("x-iso-8859-11", "x-windows-874"),
          Map.entry("Shift_JIS", "windows-31j"),
          Map.entry("x-IBM942C", "windows-31j"),
          Map.entry("GB2312", "GB18030"),
          Map.entry("GBK", "GB18030"),
          Map.entry("EUC-KR", "x-windows-949"),
          Map.entry("x-IBM949", "x-windows-949"),
          Map.entry("x-IBM874", "x-windows-874"),
          Map.entry("x-IBM950", "x-windows-950"),
          Map.entry("Big5", "Big5-HKSCS"));

  private Encodings() {}

  /** The encoding that a label means. Throws {@link IllegalArgumentException} if there is none. */
  public static Charset named(String label) {
    String name =
        label
            .strip()
            .toLowerCase(Locale.ROOT)
            .replace("latin-", "latin")
            .replaceFirst("[-_](sig|i)$", "");
    Charset charset =
        Charset.forName(
            switch (name) {
              case "ansi" -> WESTERN;
              case "macintosh", "mac", "macroman", "mac_roman", "x-mac-roman" -> "x-MacRoman";
              case "cp932" -> "windows-31j";
              default -> name;
            });
    return Charset.forName(WEB_MEANINGS.getOrDefault(charset.name(), charset.name()));
  }

  public static Charset of(InputFile file, ReadOptions options) throws IOException {
    if (options.encoding().isPresent()) {
      return options.encoding().get();
    }
    if (file.isWideText()) {
      return IcuDetector.name(file.read(0, EVIDENCE_BYTES));
    }
    return file.startsWith("\u00ef\u00bb\u00bf") || isMostlyUtf8(file)
        ? UTF_8
        : IcuDetector.name(linesBeyondAscii(file));
  }

  /** A file's text without its byte order mark, and with {@link #BAD_BYTES} where it has those. */
  public static BufferedReader open(InputFile file, Charset charset) throws IOException {
    CharsetDecoder decoder =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(BAD_BYTES));
    InputStream bytes = Files.newInputStream(file.path());
    BufferedReader reader =
        new BufferedReader(
            charset.name().startsWith("windows-125")
                ? new WindowsReader(bytes, charset)
                : new InputStreamReader(bytes, decoder),
            WINDOW);
    reader.mark(1);
    if (reader.read() != '\ufeff') {
      reader.reset();
    }
    return reader;
  }

  /** The sentence that names an encoding which was guessed, and could be another. */
  public static Optional<String> notice(InputFile file, Charset charset, ReadOptions options) {
    return charset.name().startsWith("UTF") || options.encoding().isPresent()
        ? Optional.empty()
        : Optional.of(
            file.name()
                + " was read as "
                + charset
                + ". If its letters look wrong, set the encoding option.");
  }

  /** Whether at least half of the lines beyond ASCII are UTF-8, which is no accident. */
  private static boolean isMostlyUtf8(InputFile file) throws IOException {
    if (isSoundUtf8(file)) {
      return true;
    }
    long balance = 0;
    try (BufferedReader in = open(file, UTF_8)) {
      char[] text = new char[WINDOW];
      int verdict = 0;
      for (int length = in.read(text);
          length >= 0 && Math.abs(balance) < DECISIVE_LINES;
          length = in.read(text)) {
        for (int i = 0; i < length; i++) {
          if (text[i] == '\n' || text[i] == '\r') {
            balance += verdict;
            verdict = 0;
          } else if (text[i] > 0x7f && verdict >= 0) {
            verdict = text[i] == BAD_BYTES ? -1 : 1;
          }
        }
      }
      return balance + verdict >= 0;
    }
  }

  public static boolean isSoundUtf8(InputFile file) throws IOException {
    byte[] bytes = new byte[WINDOW + Words.SPARE];
    try (InputStream in = Files.newInputStream(file.path())) {
      for (int kept = 0; ; ) {
        int length = kept + in.readNBytes(bytes, kept, WINDOW - kept);
        // The last character may be cut, and waits for the next window.
        int end = length < WINDOW ? length : length - 1;
        while (length == WINDOW && end > length - 4 && (bytes[end] & 0xc0) == 0x80) {
          end--;
        }
        boolean sound = Words.isUtf8(bytes, 0, end);
        if (!sound || length < WINDOW) {
          return sound;
        }
        kept = length - end;
        System.arraycopy(bytes, end, bytes, 0, kept);
      }
    }
  }

  /** The detector looks at a few thousand bytes, so it is given those that tell something. */
  private static byte[] linesBeyondAscii(InputFile file) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(file.path(), ISO_8859_1)) {
      StringBuilder lines = new StringBuilder();
      for (String line; lines.length() < EVIDENCE_BYTES && (line = in.readLine()) != null; ) {
        if (line.chars().anyMatch(c -> c > 0x7f)) {
          lines.append(line).append('\n');
        }
      }
      return lines.toString().getBytes(ISO_8859_1);
    }
  }

  /** On the web, the bytes below 160 that a Windows code page lacks are Latin-1's controls. */
  private static final class WindowsReader extends InputStreamReader {
    private final char[] characters = new char[256];

    WindowsReader(InputStream bytes, Charset codePage) {
      super(bytes, ISO_8859_1);
      for (int i = 0; i < characters.length; i++) {
        char own = new String(new byte[] {(byte) i}, codePage).charAt(0);
        characters[i] = own != '\ufffd' ? own : i < 0xa0 ? (char) i : BAD_BYTES;
      }
    }

    @Override
    public int read(char[] text, int offset, int length) throws IOException {
      int count = super.read(text, offset, length);
      for (int i = offset; i < offset + count; i++) {
        text[i] = characters[text[i]];
      }
      return count;
    }
  }

  /** Apart, so that UTF-8 loads none of the library's classes. */
  private static final class IcuDetector {
    /** The likeliest encoding. Western text is by far the commonest, so it wins a close race. */
    static Charset name(byte[] evidence) {
      CharsetMatch[] matches = new CharsetDetector().setText(evidence).detectAll();
      int best = matches.length == 0 ? 0 : matches[0].getConfidence();
      List<Charset> likeliest =
          Stream.of(matches)
              .filter(
                  match ->
                      match.getConfidence() >= (best == CERTAIN ? best : best * CLOSE)
                          && best > MERELY_POSSIBLE)
              .map(CharsetMatch::getName)
              .filter(name -> !name.startsWith("IBM"))
              .map(Encodings::named)
              .toList();
      Charset western = named(WESTERN);
      return likeliest.isEmpty() || likeliest.contains(western) ? western : likeliest.get(0);
    }
  }
}
