package dev.assay.studio.web;

import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Optional;
import java.util.OptionalInt;

/** The fields of a request, from its body or its address. */
public record Form(Context request) {
  public String text(String name) {
    String posted = request.method().equals(HandlerType.POST) ? request.formParam(name) : null;
    return requireNonNullElse(posted != null ? posted : request.queryParam(name), "")
        .replace("\r\n", "\n");
  }

  public boolean has(String name) {
    return request.queryParam(name) != null || request.formParam(name) != null;
  }

  public Optional<String> optional(String name) {
    return Optional.of(text(name).strip()).filter(text -> !text.isEmpty());
  }

  public String required(String name) {
    return optional(name).orElseThrow(() -> new AssayException("Fill in the " + name + "."));
  }

  public OptionalInt number(String name) {
    return optional(name).filter(text -> text.matches("\\d{1,9}")).stream()
        .mapToInt(Integer::parseInt)
        .findFirst();
  }
}
