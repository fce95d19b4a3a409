package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads one YAML 1.2 document, in UTF-8 or, with a byte order mark, UTF-16. */
public final class YamlFile {
  static final int MOST_BYTES = 8 << 20;
  private static final String BYTE_ORDER_MARK = "\ufeff";

  private YamlFile() {}

  public static YamlNode read(Path file) {
    return parse(text(file), file);
  }

  /** Parses text as if it stood in this file, which names it in errors and anchors its paths. */
  public static YamlNode parse(String text, Path file) {
    return new TreeBuilder(withoutMark(text), file).build();
  }

  /** The text of a file, with its own line ends and without a byte order mark. */
  public static String text(Path file) {
    try (YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes(file)))) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } catch (CharacterCodingException e) {
      throw new AssayException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** The bytes that store new text as this file is stored now: same encoding, same mark. */
  public static byte[] encodeLike(Path file, String text) {
    if (Files.exists(file)) {
      byte[] old = bytes(file);
      for (String name : new String[] {"UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE", "UTF-8"}) {
        Charset charset = Charset.forName(name);
        byte[] mark = BYTE_ORDER_MARK.getBytes(charset);
        if (Arrays.equals(mark, Arrays.copyOf(old, mark.length))) {
          return (BYTE_ORDER_MARK + text).getBytes(charset);
        }
      }
    }
    return text.getBytes(StandardCharsets.UTF_8);
  }

  static String withoutMark(String text) {
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  private static byte[] bytes(Path file) {
    if (Files.isDirectory(file)) {
      throw new AssayException(file + " is a folder. Name a YAML file.");
    }
    try (var input = Files.newInputStream(file)) {
      byte[] bytes = input.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new AssayException(
            Place.startOf(file.toString()),
            "This file is over 8 MB, the limit for YAML. Keep long lists of values in a table.");
      }
      return bytes;
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static AssayException unreadable(Path file, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new AssayException("There is no file " + file + ". Check the path.", cause);
    }
    String why = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new AssayException("Cannot read " + file + ": " + why + ".", cause);
  }
}
