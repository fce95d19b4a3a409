package dev.assay.sql.dialect;

import dev.assay.error.Place;
import dev.assay.sql.bound.Term;
import dev.assay.sql.runtime.ErrorMark;
import dev.assay.sql.tree.Spot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What writing one statement has shown: whether it calls Java, and where its errors can arise. */
public final class Notes {
  private final boolean forPeople;
  private final Map<Term, Integer> numbers = new HashMap<>();
  private final List<Place> places = new ArrayList<>();
  private final Map<String, Set<Place>> byFunction = new HashMap<>();
  private boolean callsJava;
  private int costlyCalls;

  /** SQL for people runs without Assay, so nothing reads marks in its errors. */
  public Notes(boolean forPeople) {
    this.forPeople = forPeople;
  }

  public boolean callsJava() {
    return callsJava;
  }

  /** Where the call that an {@link ErrorMark} names was written. */
  public Optional<Place> place(int site) {
    return site >= 0 && site < places.size() ? Optional.of(places.get(site)) : Optional.empty();
  }

  /** Where a user wrote this function, for errors that the engine raises by itself. */
  public List<Place> placesOf(String function) {
    return List.copyOf(byFunction.getOrDefault(function, Set.of()));
  }

  /**
   * The number of a call. Equal calls share one, since engines match grouping keys by their text.
   */
  public int site(String function, Term call, Spot spot) {
    Place place = spot.place();
    if (place == null || forPeople) {
      return ErrorMark.NO_SITE;
    }
    byFunction.computeIfAbsent(function, key -> new LinkedHashSet<>()).add(place);
    return numbers.computeIfAbsent(
        call,
        key -> {
          places.add(place);
          return places.size() - 1;
        });
  }

  /** What goes before the words of an error. */
  public String mark(int site) {
    return forPeople ? "" : ErrorMark.ofSite(site);
  }

  void noteJava() {
    callsJava = true;
    noteCost();
  }

  void noteCost() {
    costlyCalls++;
  }

  int costlyCalls() {
    return costlyCalls;
  }
}
