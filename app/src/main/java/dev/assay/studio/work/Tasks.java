package dev.assay.studio.work;

import static java.util.Objects.requireNonNullElse;

import dev.assay.report.Json;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The requests that are being answered, by the names that their pages gave them. */
public final class Tasks {
  private static final String ATTRIBUTE = "task";
  private final Map<String, Task> running = new ConcurrentHashMap<>();

  public static Task of(Context request) {
    return request.attributeOrCompute(
        ATTRIBUTE, unused -> new Task(requireNonNullElse(request.header("X-Tab"), "")));
  }

  public void addTo(RoutesConfig routes) {
    routes.before(request -> name(request).ifPresent(name -> running.put(name, of(request))));
    routes.after(
        request -> {
          name(request).ifPresent(running::remove);
          of(request).end();
        });
    routes.get(
        "/task",
        request -> Pages.send(request, asked(request).map(Task::progress).orElse(Json.object())));
    routes.post("/task/cancel", request -> asked(request).ifPresent(Task::cancel));
  }

  private static Optional<String> name(Context request) {
    return Optional.ofNullable(request.header("X-Task"));
  }

  private Optional<Task> asked(Context request) {
    return Optional.ofNullable(running.get(new Form(request).text("id")));
  }
}
