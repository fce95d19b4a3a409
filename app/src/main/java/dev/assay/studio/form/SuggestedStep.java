package dev.assay.studio.form;

import dev.assay.error.AssayException;
import dev.assay.report.Json;
import dev.assay.studio.web.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A step that a button offers whole, with the few choices that its card leaves to the user. */
public final class SuggestedStep {
  private SuggestedStep() {}

  public static Map<String, Object> read(Form form) {
    Map<String, Object> step = new LinkedHashMap<>();
    switch (form.text("suggested")) {
      case "drop" -> step.put("drop", List.of(form.text("column")));
      case "rename" -> step.put("rename", Map.of(form.text("column"), form.required("name")));
      case "map" -> step.put("map", spellings(form));
      default -> step.putAll(ItemForm.parse(form.text("step")));
    }
    form.optional("type").ifPresent(type -> Items.put(step, List.of("join", "type"), type));
    form.optional("why").ifPresent(why -> step.put("why", why));
    return step;
  }

  /**
   * The spellings that are ticked, and no others, each under the one that was typed for its
   * cluster. They travel as JSON, since a browser rewrites the line breaks in a field.
   */
  private static Map<String, Object> spellings(Form form) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (int i = 0; form.has("keep" + i); i++) {
      List<String> ticked =
          form.all("merge" + i).stream().map(json -> Json.parse(json).asText()).toList();
      String typed = form.text("keep" + i);
      String lead = Json.parse(form.text("lead" + i)).asText();
      String keep = lead.replaceAll("[\r\n]", "").equals(typed) ? lead : typed;
      List<String> others = ticked.stream().filter(spelling -> !spelling.equals(keep)).toList();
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
