package dev.assay.studio.page;

import dev.assay.check.Decision;
import dev.assay.check.Verdict;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.studio.form.ItemForm;
import dev.assay.studio.form.Items;
import dev.assay.studio.form.Submission;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The parts of a checks file as a list, and the forms that add, change and remove them. */
public final class RuleRoutes {
  /** One line of the list. {@code was} names the item that it shows. */
  public record Line(ChecksPart part, String name, String summary, String was) {}

  /** A form's item, and the file that it would give. */
  private record Edit(
      TextFile file, ChecksPart part, Submission typed, Map<String, Object> item, YamlEdit after) {}

  private final Backend backend;

  public RuleRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/rules", this::list);
    routes.get("/rules/form", this::form);
    routes.post("/rules/count", this::count);
    routes.post("/rules/save", this::save);
    routes.post("/rules/remove", this::remove);
  }

  private TextFile file(Context request) {
    return backend.checks(backend.table(request));
  }

  private void list(Context request) {
    TextFile file = file(request);
    List<Line> lines = List.of();
    List<Decision> decisions = List.of();
    String problem = "";
    try {
      YamlEdit text = file.yaml();
      text.root().requireVersion();
      lines = ChecksPart.listIn(text).stream().map(part -> line(part, part.itemIn(text))).toList();
      decisions =
          backend.job(
              request,
              "Reading the decisions",
              assay -> assay.interactive().decisions(file.path()));
    } catch (AssayException e) {
      problem = backend.problems().words(e);
    }
    Pages.send(
        request,
        "rules",
        Map.of(
            "bar",
            FileBar.of(backend, file, "checks"),
            "links",
            Links.of(request),
            "lines",
            lines,
            "decisions",
            decisions,
            "problem",
            problem));
  }

  private static Line line(ChecksPart part, Map<String, Object> item) {
    return new Line(
        part,
        part.nameOf(item),
        cut(ItemForm.of(part.forms(), item).summary()),
        Items.version(item));
  }

  /** Its form has the rest. */
  private static String cut(String summary) {
    return summary.replaceFirst("(?s)^(.{400}).+", "$1…");
  }

  private void form(Context request) {
    Form form = new Form(request);
    String kind = form.text("new");
    ChecksPart part =
        kind.isEmpty()
            ? ChecksPart.of(form)
            : new ChecksPart(
                kind.equals("columns") ? ChecksPart.Kind.COLUMN : ChecksPart.Kind.RULE, "");
    Map<String, Object> item = part.itemIn(file(request).yaml());
    Pages.send(
        request,
        "ruleForm",
        Map.of(
            "address",
                Links.of(request)
                    .to("", "part", part.kind(), "at", part.at(), "was", Items.version(item)),
            "form",
                part.isNew()
                    ? ItemForm.blank(part.forms(), kind, item)
                    : ItemForm.of(part.forms(), item),
            "columns", backend.columns(request),
            "unasked", backend.countsUnasked(request)));
  }

  private Edit edit(Context request) {
    Form form = new Form(request);
    TextFile file = file(request);
    ChecksPart part = ChecksPart.of(form);
    Map<String, Object> old = Items.requireSeen(part.itemIn(file.yaml()), form);
    Submission typed =
        new Submission(
            form,
            part.forms(),
            old,
            Stream.concat(
                    backend.columns(request).stream(),
                    backend.columnsOfOther(request, file, "item.reconcile.with").stream())
                .toList());
    Map<String, Object> item = typed.item();
    return new Edit(file, part, typed, item, part.write(file.yaml(), item));
  }

  private void count(Context request) {
    Edit edit = edit(request);
    Verdict verdict =
        edit.typed()
            .trying(
                edit.after(),
                () ->
                    backend.job(
                        request,
                        "Counting on all rows",
                        assay -> assay.interactive().trial(edit.after()).verdict()));
    List<Verdict.RuleResult> results =
        verdict.rules().stream().filter(rule -> edit.part().gives(edit.item(), rule.id())).toList();
    Pages.send(request, "ruleCounts", Map.of("verdict", verdict, "results", results));
  }

  private void save(Context request) {
    Edit edit = edit(request);
    edit.file().requireSeen(new Form(request));
    Optional<AssayException> mistake = mistakeIn(request, edit.after());
    // Where two parts have mistakes, each must be open to repair while the other still has its own.
    if (mistake.isPresent() && !isElsewhere(request, mistake.get(), edit)) {
      throw edit.typed().blame(edit.after(), mistake.get());
    }
    if (mistake.isEmpty()) {
      confirmDecisions(request, edit);
    }
    backend.save(
        request,
        edit.file(),
        edit.after(),
        (edit.part().isNew() ? "add the " : "change the ") + edit.part().nameOf(edit.item()));
    Pages.saved(request, "").status(HttpStatus.NO_CONTENT);
  }

  /** What the owner said of one rule's rows must not pass to other rows without a word. */
  private void confirmDecisions(Context request, Edit edit) {
    ChecksPart part = edit.part();
    YamlEdit before = edit.file().yaml();
    if (before.root().find("decisions").filter(all -> !all.items().isEmpty()).isEmpty()
        || edit.after().text().equals(before.text())) {
      return;
    }
    Form form = new Form(request);
    if (!backend.countsUnasked(request)) {
      if (part.kind() == ChecksPart.Kind.HEAD || !part.decisionsIn(before).isEmpty()) {
        form.confirm("The decisions here will apply to what it tests now.", "Save it anyway");
      }
      return;
    }
    // Another part can move them too, as the file's where or a column's type does.
    List<String> old = accepted(request, before);
    List<String> next = accepted(request, edit.after());
    String was = besides(old, next);
    String now = besides(next, old);
    if (!now.equals(was)) {
      form.confirm(
          "The decisions here cover " + was + ", and would then cover " + now + ".",
          "Save it anyway");
    }
  }

  private static String besides(List<String> extents, List<String> others) {
    List<String> rest = new ArrayList<>(extents);
    others.forEach(rest::remove);
    return rest.isEmpty() ? "nothing" : String.join(" and ", rest);
  }

  private List<String> accepted(Context request, YamlEdit checks) {
    try {
      return backend
          .job(
              request,
              "Counting what is accepted",
              assay -> assay.interactive().trial(checks).verdict())
          .accepted()
          .stream()
          .map(reason -> DecisionRoutes.extent(reason.extent(), reason.money()))
          .toList();
    } catch (AssayException broken) {
      // It covers nothing while the file cannot run, and must stay open to repair.
      return List.of();
    }
  }

  private Optional<AssayException> mistakeIn(Context request, YamlEdit checks) {
    try {
      backend.act(
          request,
          "Checking the rules",
          assay -> assay.interactive().trial(checks).validateChecks());
      return Optional.empty();
    } catch (AssayException e) {
      return Optional.of(e);
    }
  }

  private boolean isElsewhere(Context request, AssayException mistake, Edit edit) {
    return mistake
            .place()
            .filter(place -> !edit.part().holds(place, edit.item(), edit.after()))
            .isPresent()
        && mistakeIn(request, edit.file().yaml()).isPresent();
  }

  private void remove(Context request) {
    Form form = new Form(request);
    TextFile file = file(request).requireSeen(form);
    ChecksPart part = ChecksPart.of(form);
    int decisions = part.ownDecisionsIn(file.yaml()).size();
    String name =
        part.nameOf(Items.requireSeen(part.itemIn(file.yaml()), form))
            + (decisions == 0 ? "" : " and its " + Figures.count(decisions, "decision"));
    backend.save(request, file, part.remove(file.yaml()), "remove the " + name);
    Pages.saved(request, "Removed the " + name + ".").status(HttpStatus.NO_CONTENT);
  }
}
