package dev.assay.studio.form;

import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import dev.assay.studio.web.Form;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A step as the editor shows it: an expression and its target column where that is enough, or else
 * YAML.
 */
public record StepForm(String verb, String target, String expression, String yaml, String why) {
  public static StepForm of(Map<?, ?> step) {
    Map<Object, Object> rest = new LinkedHashMap<>(step);
    String why = String.valueOf(requireNonNullElse(rest.remove("why"), ""));
    if (rest.size() == 1
        && rest.get("set") instanceof Map<?, ?> set
        && set.size() == 1
        && set.values().iterator().next() instanceof String expression) {
      return new StepForm("set", set.keySet().iterator().next().toString(), expression, "", why);
    }
    return rest.size() == 1 && rest.get("filter") instanceof String condition
        ? new StepForm("filter", "", condition, "", why)
        : new StepForm("", "", "", YamlText.block(rest), why);
  }

  /** The step that a request carries: as the editor's fields, or whole. */
  public static Map<String, Object> read(Form form) {
    Map<String, Object> step = new LinkedHashMap<>();
    switch (form.text("verb")) {
      case "set" -> step.put("set", Map.of(form.required("target"), form.required("expression")));
      case "filter" -> step.put("filter", form.required("expression"));
      case "drop" -> step.put("drop", List.of(form.text("column")));
      case "rename" -> step.put("rename", Map.of(form.text("column"), form.required("name")));
      case "map" -> step.put("map", spellings(form));
      default ->
          YamlEdit.of(form.required("step"), Path.of("step"))
              .root()
              .entries()
              .forEach(entry -> step.put(entry.key(), entry.value().rewritable()));
    }
    if (step.get("join") instanceof Map<?, ?> join && form.has("type")) {
      Map<Object, Object> typed = new LinkedHashMap<>(join);
      typed.put("type", form.text("type"));
      step.put("join", typed);
    }
    form.optional("why").ifPresent(why -> step.put("why", why));
    return step;
  }

  /** The clusters that were left ticked, each under the spelling that was typed for it. */
  private static Map<String, Object> spellings(Form form) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (int i = 0; form.has("keep" + i); i++) {
      String keep = form.text("keep" + i);
      List<String> others =
          form.request().formParams("merge" + i).stream()
              .filter(spelling -> !spelling.equals(keep))
              .toList();
      if (!others.isEmpty()) {
        values.computeIfAbsent(keep, unused -> new ArrayList<>()).addAll(others);
      }
    }
    if (values.isEmpty()) {
      throw new AssayException("Tick at least one spelling to merge.");
    }
    Map<String, Object> map = new LinkedHashMap<>(Map.of("column", form.text("column")));
    map.put("values", values);
    return map;
  }
}
