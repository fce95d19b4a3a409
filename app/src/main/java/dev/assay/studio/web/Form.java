package dev.assay.studio.web;

import dev.assay.error.AssayException;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** The fields of a request, from its body or else its address, exactly as they were sent. */
public record Form(Context request) {
  public List<String> all(String name) {
    List<String> posted =
        request.method().equals(HandlerType.POST) && !request.isMultipartFormData()
            ? request.formParams(name)
            : List.of();
    return posted.isEmpty() ? request.queryParams(name) : posted;
  }

  public String text(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  public boolean has(String name) {
    return !all(name).isEmpty();
  }

  public Optional<String> optional(String name) {
    return Optional.of(text(name).strip()).filter(text -> !text.isEmpty());
  }

  public String required(String name) {
    return optional(name).orElseThrow(() -> Refusal.of(name, "Fill this in."));
  }

  public OptionalInt number(String name) {
    return optional(name).filter(text -> text.matches("\\d{1,9}")).stream()
        .mapToInt(Integer::parseInt)
        .findFirst();
  }

  /** Reads a field, and lays any failure at its door. */
  public <T> Optional<T> read(String name, Function<String, T> reader) {
    try {
      return optional(name).map(reader);
    } catch (AssayException e) {
      throw Refusal.inText(name, e);
    }
  }

  /** Asks the user a question, unless this request is the answer yes to just that one. */
  public void confirm(String question, String answer) {
    if (!text("confirmed").equals(question)) {
      throw Refusal.asking(question, answer);
    }
  }
}
