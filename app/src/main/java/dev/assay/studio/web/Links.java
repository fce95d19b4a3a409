package dev.assay.studio.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.source.SourceSpec;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.util.StringJoiner;

/**
 * Addresses within the studio, for what a tab has open. A report has none.
 *
 * @param open a source, recipe or checks file; empty if nothing is open
 * @param reading the reading options that are being looked at, as YAML; empty for the saved ones
 */
public record Links(boolean live, String open, String reading) {
  public static final Links NONE = new Links(false, "", "");

  /** No password is carried on, so none reaches an address. */
  public static Links opening(String location) {
    return new Links(true, SourceSpec.of(location).location(), "");
  }

  public static Links of(Context request) {
    Form form = new Form(request);
    return opening(form.text("open")).withReading(form.text("read"));
  }

  public Links withReading(String options) {
    return new Links(live, open, options);
  }

  public boolean hasTable() {
    return !open.isEmpty();
  }

  public boolean opensYaml() {
    return open.matches("(?i).*\\.ya?ml");
  }

  /** The page on which to begin with what is open. */
  public String firstPage() {
    return to(!opensYaml() ? "/profile" : open.contains(".checks.") ? "/verdict" : "/prepare");
  }

  /** A path with what is open, and then names and values in turn. */
  public String to(String path, Object... fields) {
    StringJoiner query = new StringJoiner("&", path + "?", "").setEmptyValue(path);
    if (hasTable()) {
      query.add("open=" + URLEncoder.encode(open, UTF_8));
    }
    if (!reading.isEmpty()) {
      query.add("read=" + URLEncoder.encode(reading, UTF_8));
    }
    for (int i = 0; i < fields.length; i += 2) {
      query.add(fields[i] + "=" + URLEncoder.encode(fields[i + 1].toString(), UTF_8));
    }
    return query.toString();
  }
}
