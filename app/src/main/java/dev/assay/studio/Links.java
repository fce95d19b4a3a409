package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** Addresses within the studio, for what is open. A report has none. */
public record Links(@Nullable String open) {
  public static final Links NONE = new Links(null);

  public boolean live() {
    return open != null;
  }

  /** A path with the open subject, and then names and values in turn. Null in a report. */
  public @Nullable String to(String path, Object... fields) {
    if (open == null) {
      return null;
    }
    StringBuilder address =
        new StringBuilder(path).append("?open=").append(URLEncoder.encode(open, UTF_8));
    for (int i = 0; i < fields.length; i += 2) {
      address
          .append('&')
          .append(fields[i])
          .append('=')
          .append(URLEncoder.encode(fields[i + 1].toString(), UTF_8));
    }
    return address.toString();
  }
}
