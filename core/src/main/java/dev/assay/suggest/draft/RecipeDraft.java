package dev.assay.suggest.draft;

import static java.util.stream.Collectors.joining;

import dev.assay.profile.LoadedProfile;
import dev.assay.source.SourceSpec;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.Proposal.Purpose;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.step.Suggestion;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A first recipe. Its active steps do no harm, and the others are commented out. */
public final class RecipeDraft {
  private static final int MOST_QUESTIONS = 8;
  private static final int MOST_MERGES = 6;
  private static final int WIDTH = 100;

  private RecipeDraft() {}

  /** The suggestions come with the weightiest questions first. */
  public static String of(
      LoadedProfile study, SourceSpec spec, Path file, List<Suggestion> suggestions) {
    List<Suggestion> active = withoutNeedlessTidying(suggestions);
    List<Suggestion> open =
        suggestions.stream()
            .filter(each -> !each.proposal().isActive())
            .filter(each -> each.proposal().purpose() != Purpose.OPTIONAL)
            .sorted(Comparator.comparing(RecipeDraft::urgency))
            .toList();
    List<Suggestion> asked = open.stream().limit(MOST_QUESTIONS).toList();
    StringBuilder steps = new StringBuilder();
    for (Purpose purpose : Purpose.values()) {
      Predicate<Suggestion> due = each -> each.proposal().purpose() == purpose;
      steps.append(activeSteps(active.stream().filter(due).toList()));
      asked.stream().filter(due).forEach(each -> steps.append(commented(each)));
    }
    if (open.size() > asked.size()) {
      steps.append(
          YamlText.comment("assay suggest lists " + (open.size() - asked.size()) + " more."));
    }
    String out =
        "out/" + String.valueOf(file.getFileName()).replaceFirst("(\\.recipe)?\\.ya?ml$", "");
    return YamlText.comment(
            "A draft. A step that needs the owner's judgement is commented out, under its question.")
        + new DraftSource(study, spec, file).withTypes()
        + "steps:\n"
        + steps.toString().indent(2)
        + ("rejects: " + YamlText.inline(Map.of("path", out + ".rejects.csv")) + "\n")
        + ("destination: " + YamlText.inline(Map.of("path", out + ".parquet")) + "\n");
  }

  /** What changes a total comes before what only changes a spelling. */
  private static int urgency(Suggestion suggestion) {
    Proposal proposal = suggestion.proposal();
    return switch (proposal.purpose()) {
      case COPIES, JOIN, PARSE, DOUBT -> 0;
      case MERGE -> 1;
      case TIDY, EXTRACT, OPTIONAL, REQUESTED -> 2;
    };
  }

  /** The active suggestions. A conversion deals with its column's spaces and null text itself. */
  private static List<Suggestion> withoutNeedlessTidying(List<Suggestion> suggestions) {
    List<Suggestion> active =
        suggestions.stream().filter(each -> each.proposal().isActive()).toList();
    Set<Optional<String>> converted =
        active.stream()
            .map(Suggestion::proposal)
            .filter(proposal -> proposal.purpose() == Purpose.PARSE)
            .map(Proposal::column)
            .collect(Collectors.toSet());
    return active.stream()
        .filter(
            each ->
                each.proposal().purpose() != Purpose.TIDY
                    || !converted.contains(each.proposal().column()))
        .toList();
  }

  /** Steps of one purpose each have a column to themselves, so like ones can be one step. */
  private static String activeSteps(List<Suggestion> suggestions) {
    Map<Class<?>, List<Suggestion>> alike =
        suggestions.stream()
            .collect(
                Collectors.groupingBy(
                    each -> each.proposal().step().getClass(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return alike.values().stream().map(RecipeDraft::together).collect(joining());
  }

  private static String together(List<Suggestion> alike) {
    Proposal first = alike.get(0).proposal();
    String guards = alike.stream().map(each -> guard(each.proposal())).collect(joining());
    if (alike.size() == 1) {
      return YamlText.comment(alike.get(0).effect()) + guards + step(first.step(), first.title());
    }
    ProposedStep all =
        alike.stream()
            .map(each -> each.proposal().step())
            .reduce((some, more) -> some.with(more).orElseThrow())
            .orElseThrow();
    return guards
        + step(
            all,
            first.purpose() == Purpose.TIDY
                ? "Trim the spaces, and turn the text for no value into NULL"
                : "Give these columns their types");
  }

  private static String commented(Suggestion suggestion) {
    Proposal proposal = suggestion.proposal();
    ProposedStep step = proposal.step();
    String effect = suggestion.effect();
    if (step instanceof ProposedStep.Merge merge && merge.values().size() > MOST_MERGES) {
      Map<String, List<String>> first = new LinkedHashMap<>();
      merge.values().entrySet().stream()
          .limit(MOST_MERGES)
          .forEach(group -> first.put(group.getKey(), group.getValue()));
      step = new ProposedStep.Merge(merge.column(), first);
      effect = MOST_MERGES + " of the " + merge.values().size() + " that assay suggest lists";
    }
    String lead = proposal.question().map(question -> "Ask: " + question).orElse("If wanted:");
    return YamlText.comment(lead + " (" + effect + ")")
        + YamlText.comment((guard(proposal) + step(step, proposal.title())).stripTrailing());
  }

  /** A cast rejects what it cannot read. An expression would turn it to NULL unseen. */
  private static String guard(Proposal proposal) {
    return proposal
        .understood()
        .filter(any -> proposal.step() instanceof ProposedStep.Assign)
        .map(
            understood ->
                new ProposedStep.Validate(
                    understood, proposal.column().orElseThrow() + " is written in a new way"))
        .map(validate -> YamlText.block(List.of(validate.written())))
        .orElse("");
  }

  private static String step(ProposedStep step, String why) {
    Map<String, Object> entries = new LinkedHashMap<>();
    step.written().forEach((verb, body) -> entries.put(verb, compact(body)));
    entries.put("why", why + ".");
    return YamlText.block(List.of(entries));
  }

  /** Each map on one line, where it fits. */
  private static Object compact(Object body) {
    if (!(body instanceof Map<?, ?> entries)) {
      return body;
    }
    if (YamlText.inline(entries).length() < WIDTH - 20) {
      return new YamlText.Inline(entries);
    }
    Map<Object, Object> compacted = new LinkedHashMap<>();
    entries.forEach((key, value) -> compacted.put(key, compact(value)));
    return compacted;
  }
}
