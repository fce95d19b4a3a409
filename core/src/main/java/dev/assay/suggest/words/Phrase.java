package dev.assay.suggest.words;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A pattern that must use every token of a request. Words stand for themselves, {@code (a|b)} is a
 * choice, {@code [a|b]} may be left out, and {@code {kind}} or {@code {kind:name}} is a slot that
 * takes one or more tokens of that kind.
 */
final class Phrase {
  /** Says whether some tokens can fill a kind of slot. */
  interface Slots {
    boolean accepts(String kind, List<RequestToken> tokens);
  }

  /** What the slots took, by their names. */
  record Match(Map<String, List<RequestToken>> slots) {
    boolean has(String name) {
      return slots.containsKey(name);
    }

    List<RequestToken> get(String name) {
      return requireNonNull(slots.get(name), name);
    }
  }

  private sealed interface Part {}

  private record Word(String text) implements Part {}

  private record Slot(String kind, String name) implements Part {}

  private record Choice(List<List<Part>> ways) implements Part {}

  /** A match so far, and the tokens that it has left. */
  private record Progress(List<RequestToken> left, Map<String, List<RequestToken>> slots) {}

  private static final Pattern SYMBOL = Pattern.compile("[()\\[\\]|]|[^\\s()\\[\\]|]+");

  private final Choice whole;

  Phrase(String pattern) {
    whole =
        choice(
            new ArrayDeque<>(SYMBOL.matcher(pattern).results().map(MatchResult::group).toList()));
  }

  /** Reads up to the end of the pattern, or of the brackets that are open. */
  private static Choice choice(Deque<String> symbols) {
    List<List<Part>> ways = new ArrayList<>(List.of(new ArrayList<>()));
    while (!symbols.isEmpty()) {
      String symbol = symbols.pop();
      List<Part> way = ways.get(ways.size() - 1);
      switch (symbol) {
        case "(", "[" -> way.add(choice(symbols));
        case "|" -> ways.add(new ArrayList<>());
        case ")", "]" -> {
          if (symbol.equals("]")) {
            ways.add(List.of());
          }
          return new Choice(ways);
        }
        default -> way.add(symbol.startsWith("{") ? slot(symbol) : new Word(symbol));
      }
    }
    return new Choice(ways);
  }

  private static Slot slot(String symbol) {
    String inner = symbol.substring(1, symbol.length() - 1);
    int colon = inner.indexOf(':');
    return new Slot(colon < 0 ? inner : inner.substring(0, colon), inner.substring(colon + 1));
  }

  /** Every way in which the tokens, all of them, fit. */
  List<Match> matches(List<RequestToken> tokens, Slots slots) {
    return advance(whole, new Progress(tokens, Map.of()), slots).stream()
        .filter(progress -> progress.left().isEmpty())
        .map(progress -> new Match(progress.slots()))
        .toList();
  }

  private static List<Progress> advance(Part part, Progress from, Slots slots) {
    List<RequestToken> left = from.left();
    if (part instanceof Word word) {
      return !left.isEmpty() && left.get(0).is(word.text())
          ? List.of(new Progress(left.subList(1, left.size()), from.slots()))
          : List.of();
    }
    List<Progress> reached = new ArrayList<>();
    if (part instanceof Slot slot && !from.slots().containsKey(slot.name())) {
      for (int end = 1; end <= left.size(); end++) {
        if (slots.accepts(slot.kind(), left.subList(0, end))) {
          Map<String, List<RequestToken>> taken = new HashMap<>(from.slots());
          taken.put(slot.name(), left.subList(0, end));
          reached.add(new Progress(left.subList(end, left.size()), taken));
        }
      }
    } else if (part instanceof Choice choice) {
      choice.ways().forEach(way -> reached.addAll(follow(way, from, slots)));
    }
    return reached;
  }

  private static List<Progress> follow(List<Part> way, Progress from, Slots slots) {
    List<Progress> reached = List.of(from);
    for (int i = 0; i < way.size() && !reached.isEmpty(); i++) {
      List<Progress> next = new ArrayList<>();
      for (Progress progress : reached) {
        next.addAll(advance(way.get(i), progress, slots));
      }
      reached = next;
    }
    return reached;
  }
}
