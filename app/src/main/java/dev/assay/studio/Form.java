package dev.assay.studio;

import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Optional;
import java.util.OptionalInt;

/** The fields of a request, from its body or its address. */
record Form(Context request) {
  String text(String name) {
    String posted = request.method().equals(HandlerType.POST) ? request.formParam(name) : null;
    return requireNonNullElse(posted != null ? posted : request.queryParam(name), "")
        .replace("\r\n", "\n");
  }

  boolean has(String name) {
    return request.queryParam(name) != null || request.formParam(name) != null;
  }

  Optional<String> optional(String name) {
    return Optional.of(text(name).strip()).filter(text -> !text.isEmpty());
  }

  String required(String name) {
    return optional(name).orElseThrow(() -> new AssayException("Fill in the " + name + "."));
  }

  OptionalInt number(String name) {
    return optional(name).filter(text -> text.matches("\\d{1,9}")).stream()
        .mapToInt(Integer::parseInt)
        .findFirst();
  }
}
