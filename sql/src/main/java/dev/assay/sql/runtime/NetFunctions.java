package dev.assay.sql.runtime;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.assay.sql.type.Values;
import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The NET functions. None of them asks the network anything. */
final class NetFunctions {
  /** As in a browser, a backslash is a slash. */
  private static final Pattern HOST =
      Pattern.compile(
          "^(?:(?:[^:/\\\\?#]*:)?[/\\\\]{2})?(?:[^/\\\\?#]*@)?\\.*((?:\\[[^/\\\\?#\\]]*)?[^/\\\\?#:]*)");

  private static final CharMatcher SPACES = CharMatcher.anyOf(" \t\n\013\f\r");

  private NetFunctions() {}

  static Function<Arguments, @Nullable Object> named(String name) {
    return switch (name.substring("NET.".length())) {
      case "HOST" -> in -> host(in.text(0));
      case "PUBLIC_SUFFIX" -> in -> domain(in.text(0), 0);
      case "REG_DOMAIN" -> in -> domain(in.text(0), 1);
      case "IP_FROM_STRING", "SAFE_IP_FROM_STRING" -> in -> new Values.Bytes(address(in.text(0)));
      case "IP_TO_STRING" -> in -> text(checked(in.bytes(0)));
      case "IP_NET_MASK" -> in -> new Values.Bytes(mask(in.whole(0), in.whole(1)));
      case "IP_TRUNC" ->
          in -> ByteStrings.combined(in.bytes(0), mask(in.bytes(0).length, in.whole(1)), "$&");
      case "IPV4_FROM_INT64" -> in -> ofNumber(in.whole(0));
      case "IPV4_TO_INT64" -> in -> number(in.bytes(0));
      default -> throw new IllegalArgumentException("No Java body for " + name);
    };
  }

  private static @Nullable String host(String url) {
    Matcher matcher = HOST.matcher(SPACES.trimFrom(url));
    return matcher.find() && !matcher.group(1).isEmpty() ? withOneLastDot(matcher.group(1)) : null;
  }

  private static String withOneLastDot(String host) {
    return host.endsWith("..") ? CharMatcher.is('.').trimTrailingFrom(host) + "." : host;
  }

  /** The host's public suffix, with so many labels before it, as the host writes them. */
  private static @Nullable String domain(String url, int more) {
    String host = host(url);
    if (host == null) {
      return null;
    }
    String end = host.endsWith(".") ? "." : "";
    List<String> all = List.of(host.split("\\."));
    List<String> labels = all.subList(all.lastIndexOf("") + 1, all.size());
    int length = suffixLength(labels);
    return length == 0 || length + more > labels.size()
        ? null
        : String.join(".", labels.subList(labels.size() - length - more, labels.size())) + end;
  }

  /** From the longest end of the name that is a well-formed domain. */
  private static int suffixLength(List<String> labels) {
    for (int first = Math.max(0, labels.size() - 6); first < labels.size(); first++) {
      try {
        InternetDomainName suffix =
            InternetDomainName.from(
                    IDN.toUnicode(String.join(".", labels.subList(first, labels.size()))))
                .registrySuffix();
        return suffix == null ? 0 : suffix.parts().size();
      } catch (IllegalArgumentException notADomain) {
        // A shorter end may be one.
      }
    }
    return 0;
  }

  private static byte[] address(String text) {
    if (!text.matches("[0-9a-fA-F:.]+") || !InetAddresses.isInetAddress(text)) {
      throw new ValueException("'" + text + "' is not an IPv4 or IPv6 address.");
    }
    byte[] bytes = InetAddresses.forString(text).getAddress();
    // Java takes an IPv4 address inside an IPv6 one for itself.
    return bytes.length == 4 && text.contains(":")
        ? ByteBuffer.allocate(16).putInt(8, 0xffff).put(12, bytes).array()
        : bytes;
  }

  private static String text(byte[] bytes) {
    boolean holdsV4 = bytes.length == 16 && ByteBuffer.wrap(bytes).getLong() == 0;
    int middle = holdsV4 ? ByteBuffer.wrap(bytes).getInt(8) : -1;
    if (middle == 0xffff || (middle == 0 && ByteBuffer.wrap(bytes).getShort(12) != 0)) {
      return (middle == 0 ? "::" : "::ffff:") + text(Arrays.copyOfRange(bytes, 12, 16));
    }
    try {
      return InetAddresses.toAddrString(InetAddress.getByAddress(bytes));
    } catch (UnknownHostException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] checked(byte[] address) {
    if (address.length != 4 && address.length != 16) {
      throw new ValueException("An IP address has 4 or 16 bytes.");
    }
    return address;
  }

  private static byte[] mask(long length, long prefix) {
    if ((length != 4 && length != 16) || prefix < 0 || prefix > 8 * length) {
      throw new ValueException(
          "An IP address has 4 or 16 bytes, and its prefix no more bits than that.");
    }
    byte[] mask = new byte[(int) length];
    for (int bit = 0; bit < prefix; bit++) {
      mask[bit / 8] = (byte) (mask[bit / 8] | (0x80 >> (bit % 8)));
    }
    return mask;
  }

  private static Values.Bytes ofNumber(long number) {
    if (number < Integer.MIN_VALUE || number > 0xffffffffL) {
      throw new ValueException(number + " does not fit the 32 bits of an IPv4 address.");
    }
    return new Values.Bytes(ByteBuffer.allocate(4).putInt((int) number).array());
  }

  private static long number(byte[] address) {
    if (address.length != 4) {
      throw new ValueException("An IPv4 address has 4 bytes.");
    }
    return Integer.toUnsignedLong(ByteBuffer.wrap(address).getInt());
  }
}
