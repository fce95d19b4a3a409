package dev.assay.studio.page;

import dev.assay.check.Decision;
import dev.assay.error.AssayException;
import dev.assay.session.ParameterText;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.web.Refusal;
import dev.assay.studio.web.Remedies;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A tab's parameters and run date. They are part of its address, and change no file. */
public final class ParameterRoutes {
  public void addTo(RoutesConfig routes) {
    routes.post("/parameters", ParameterRoutes::use);
  }

  private static void use(Context request) {
    Form form = new Form(request);
    Links links =
        Links.of(request).withParameters(typed(form), form.read("run-date", Decision::day));
    String page = Links.pageOf(request);
    request.header("HX-Redirect", links.to(page.equals("/file") ? "/project" : page));
  }

  private static List<ParameterText> typed(Form form) {
    List<String> names = form.all("parameter");
    List<String> values = form.all("value");
    List<ParameterText> given = new ArrayList<>();
    for (int i = 0; i < Math.min(names.size(), values.size()); i++) {
      String value = Passwords.requireNone("value", values.get(i));
      try {
        if (!value.isEmpty()) {
          given.add(
              new ParameterText(
                  names.get(i).strip().replaceFirst("^@", ""),
                  Optional.empty(),
                  Optional.of(value)));
        }
      } catch (AssayException e) {
        throw Refusal.at("parameter", i, Optional.empty(), Remedies.problem(e));
      }
    }
    return given;
  }
}
