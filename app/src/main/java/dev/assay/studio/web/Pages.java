package dev.assay.studio.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.report.Json;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.Map;

/** Fills the templates, which escape every value. */
public final class Pages {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  private static final String ALSO = "also";

  private Pages() {}

  public static String render(String template, Map<String, Object> values) {
    StringOutput html = new StringOutput();
    TEMPLATES.render(template + ".jte", values, html);
    return html.toString();
  }

  public static Context send(Context request, String template, Map<String, Object> values) {
    return request.contentType("text/html; charset=utf-8").result(render(template, values));
  }

  public static Context send(Context request, Json json) {
    return request.contentType("application/json; charset=utf-8").result(json.toString());
  }

  /** A sentence to follow that of {@link #saved}. */
  public static void alsoSay(Context request, String sentence) {
    request.attribute(ALSO, sentence);
  }

  /** Has the page show its file afresh, and say a sentence unless that is empty. */
  public static Context saved(Context request, String sentence) {
    String all = (sentence + " " + requireNonNullElse(request.attribute(ALSO), "")).strip();
    return request
        .header("HX-Trigger", "file-changed")
        .header("X-Said", URLEncoder.encode(all, UTF_8).replace("+", "%20"));
  }

  public static Context sendText(Context request, String text) {
    return request.contentType("text/plain; charset=utf-8").result(text);
  }

  /** Makes the answer a file to save. */
  public static Context attach(Context request, String name) {
    return request
        .contentType("application/octet-stream")
        .header(
            "Content-Disposition",
            "attachment; filename*=UTF-8''" + URLEncoder.encode(name, UTF_8).replace("+", "%20"));
  }

  public static Context attach(Context request, String name, String text) {
    return attach(request, name).result(text.getBytes(UTF_8));
  }

  public static String resource(String name) {
    try (InputStream in =
        requireNonNull(
            Pages.class.getResourceAsStream(
                name.startsWith("/") ? name : "/dev/assay/studio/" + name),
            name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
