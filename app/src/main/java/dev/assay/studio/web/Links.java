package dev.assay.studio.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.check.Decision;
import dev.assay.session.ParameterText;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Addresses within the studio, for what a tab has open. A report has none.
 *
 * @param open a source, recipe or checks file; empty if nothing is open
 * @param reading the reading options that the tab has changed, as YAML; empty if there are none
 * @param parameters the values that the tab has given
 */
public record Links(
    boolean live,
    String open,
    String reading,
    List<ParameterText> parameters,
    Optional<LocalDate> runDate) {
  public static final Links NONE = new Links(false, "", "", List.of(), Optional.empty());

  /** No password is carried on, so none reaches an address. */
  public static Links opening(String location) {
    return NONE.turningTo(location);
  }

  /** The same parameters, with something else open. */
  public Links turningTo(String location) {
    return new Links(true, SourceSpec.of(location).location(), "", parameters, runDate);
  }

  public static Links of(Context request) {
    Form form = new Form(request);
    return opening(form.text("open"))
        .withReading(form.text("read"))
        .withParameters(
            form.all("param").stream().map(ParameterText::parse).toList(),
            form.read("today", Decision::day));
  }

  /** The path of the page that has sent a request. */
  public static String pageOf(Context request) {
    return requireNonNullElse(request.header("HX-Current-URL"), "")
        .replaceFirst("^http://[^/]+/+(\\w*).*", "/$1");
  }

  public Links withReading(String options) {
    return new Links(live, open, options, parameters, runDate);
  }

  public Links withParameters(List<ParameterText> values, Optional<LocalDate> day) {
    return new Links(live, open, reading, values, day);
  }

  public boolean hasParameters() {
    return !parameters.isEmpty() || runDate.isPresent();
  }

  /** Gives settings the tab's parameters. */
  public Settings given(Settings settings) {
    parameters.forEach(settings::parameter);
    return runDate.map(settings::runDate).orElse(settings);
  }

  /** The names and values, in turn, that every address of the tab carries. */
  public List<Object> carried() {
    List<Object> fields = new ArrayList<>();
    if (hasTable()) {
      fields.addAll(List.of("open", open));
    }
    if (!reading.isEmpty()) {
      fields.addAll(List.of("read", reading));
    }
    parameters.forEach(
        each -> fields.addAll(List.of("param", each.name() + "=" + each.value().orElse(""))));
    runDate.ifPresent(day -> fields.addAll(List.of("today", day)));
    return fields;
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
    List<Object> all = carried();
    all.addAll(List.of(fields));
    for (int i = 0; i < all.size(); i += 2) {
      query.add(all.get(i) + "=" + URLEncoder.encode(all.get(i + 1).toString(), UTF_8));
    }
    return query.toString();
  }
}
