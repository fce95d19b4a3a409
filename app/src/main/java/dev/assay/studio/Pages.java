package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** Fills the templates, which escape every value. */
final class Pages {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  private Pages() {}

  static String render(String template, Map<String, Object> values) {
    StringOutput html = new StringOutput();
    TEMPLATES.render(template + ".jte", values, html);
    return html.toString();
  }

  static void send(io.javalin.http.Context request, String template, Map<String, Object> values) {
    request.contentType("text/html; charset=utf-8").result(render(template, values));
  }

  static String resource(String name) {
    try (InputStream in = requireNonNull(Pages.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
