package dev.assay.sql.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import dev.assay.sql.type.Values;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Functions of BYTES, and the encodings of bytes as text. */
public final class ByteStrings {
  private static final int MIME_LINE = 76;

  private ByteStrings() {}

  /** One character for each byte, so that the string functions serve bytes too. */
  public static String asCharacters(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  static Values.Bytes ofCharacters(String text) {
    return new Values.Bytes(text.getBytes(ISO_8859_1));
  }

  /** UPPER or LOWER, which change only ASCII letters. */
  static Values.Bytes recased(byte[] bytes, boolean upper) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] =
          bytes[i] < 0
              ? bytes[i]
              : (byte) (upper ? Character.toUpperCase(bytes[i]) : Character.toLowerCase(bytes[i]));
    }
    return new Values.Bytes(bytes);
  }

  static Values.Bytes combined(byte[] left, byte[] right, String operator) {
    if (left.length != right.length) {
      throw new ValueException("Both sides of a bitwise operator need the same number of bytes.");
    }
    for (int i = 0; i < left.length; i++) {
      left[i] =
          (byte)
              (operator.equals("$&")
                  ? left[i] & right[i]
                  : operator.equals("$|") ? left[i] | right[i] : left[i] ^ right[i]);
    }
    return new Values.Bytes(left);
  }

  static Values.Bytes inverted(byte[] bytes) {
    return ofBits(new BigInteger(1, bytes).not(), bytes.length);
  }

  static Values.Bytes shifted(byte[] bytes, long bits, boolean left) {
    if (bits < 0) {
      throw new ValueException("A shift cannot be negative.");
    }
    int distance = (int) Math.min(bits, 8L * bytes.length);
    return ofBits(new BigInteger(1, bytes).shiftLeft(left ? distance : -distance), bytes.length);
  }

  /** The lowest bytes of a number. */
  private static Values.Bytes ofBits(BigInteger bits, int length) {
    byte[] all = bits.mod(BigInteger.ONE.shiftLeft(8 * length)).setBit(8 * length).toByteArray();
    return new Values.Bytes(Arrays.copyOfRange(all, all.length - length, all.length));
  }

  /** As CAST's FORMAT names the encodings. */
  static String encoded(byte[] bytes, String format) {
    return switch (format.toUpperCase(Locale.ROOT)) {
      case "HEX", "BASE16" -> HexFormat.of().formatHex(bytes);
      case "BASE2" -> digits(bytes, 1);
      case "BASE8" -> digits(bytes, 3);
      case "BASE32" -> BaseEncoding.base32().encode(bytes);
      case "BASE64" -> Base64.getEncoder().encodeToString(bytes);
      case "BASE64M" -> Base64.getMimeEncoder(MIME_LINE, new byte[] {'\n'}).encodeToString(bytes);
      case "ASCII" -> ascii(asCharacters(bytes));
      case "UTF-8", "UTF8" -> Conversions.text(new Values.Bytes(bytes));
      default -> throw unknown(format);
    };
  }

  static Values.Bytes decoded(String text, String format) {
    try {
      return switch (format.toUpperCase(Locale.ROOT)) {
        case "HEX", "BASE16" -> Texts.fromHex(text);
        case "BASE2" -> ofDigits(text, 1);
        case "BASE8" -> ofDigits(text, 3);
        case "BASE32" ->
            new Values.Bytes(BaseEncoding.base32().decode(text.toUpperCase(Locale.ROOT)));
        case "BASE64", "BASE64M" -> Texts.fromBase64(text);
        case "ASCII" -> new Values.Bytes(ascii(text).getBytes(US_ASCII));
        case "UTF-8", "UTF8" -> new Values.Bytes(text.getBytes(UTF_8));
        default -> throw unknown(format);
      };
    } catch (IllegalArgumentException e) {
      throw new ValueException("'" + text + "' is not " + format + ".");
    }
  }

  private static String digits(byte[] bytes, int bitsEach) {
    int count = (8 * bytes.length + bitsEach - 1) / bitsEach;
    return new BigInteger(1, bytes).setBit(count * bitsEach).toString(1 << bitsEach).substring(1);
  }

  private static Values.Bytes ofDigits(String text, int bitsEach) {
    BigInteger bits = new BigInteger("0" + text, 1 << bitsEach);
    int length =
        bitsEach == 1
            ? (text.length() + 7) / 8
            : Math.max(text.length() * bitsEach / 8, (bits.bitLength() + 7) / 8);
    return ofBits(bits, length);
  }

  private static String ascii(String text) {
    if (!text.chars().allMatch(c -> c < 0x80)) {
      throw new ValueException("The value is not ASCII.");
    }
    return text;
  }

  private static ValueException unknown(String format) {
    return new ValueException(
        "'"
            + format
            + "' is not a format of bytes. Use HEX, BASE2, BASE8, BASE32, BASE64, BASE64M, ASCII or UTF-8.");
  }
}
