package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds nodes from the parser's events, so that no scalar is ever given a type by its looks. */
final class TreeBuilder {
  private static final int DEEPEST = 100;
  private static final long MOST_ALIASED_NODES = 100_000;

  private record Anchored(YamlNode node, long size) {}

  private final String text;
  private final Path file;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long nodes;
  private long aliased;
  // Marks count code points; this cursor turns them into chars without rereading the text.
  private int cursorPoints;
  private int cursorChars;

  TreeBuilder(String text, Path file) {
    this.text = text;
    this.file = file;
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(YamlFile.MOST_BYTES)
            // With one buffer, no pair of surrogates is split between two reads.
            .setBufferSize(text.length() + 2)
            .build();
    this.events = new Parse(settings).parseString(text).iterator();
  }

  YamlNode build() {
    try {
      YamlNode root = null;
      while (events.hasNext()) {
        Event event = events.next();
        if (event instanceof DocumentStartEvent) {
          YamlNode document = node(events.next(), "The file", 0);
          if (root != null && !document.isNull()) {
            throw new AssayException(
                place(event.getStartMark()), "A second document starts here. Keep one in a file.");
          }
          root = root == null ? document : root;
        }
      }
      Place start = Place.startOf(file.toString());
      return root != null
          ? root
          : YamlNode.scalar(site("The file", start, new Span(0, 0, true)), "", true);
    } catch (MarkedYamlEngineException e) {
      throw malformed(e);
    } catch (ReaderException e) {
      String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
      throw new AssayException(
          new Place(file.toString(), before.split("\n", -1).length, 0),
          String.format("The character U+%04X cannot stand in a YAML file.", e.getCodePoint()),
          e);
    } catch (YamlEngineException e) {
      throw new AssayException(
          Place.startOf(file.toString()), "This is not YAML: " + e.getMessage(), e);
    }
  }

  private YamlNode node(Event event, String label, int depth) {
    Place place = place(event.getStartMark());
    if (depth > DEEPEST) {
      throw new AssayException(place, "The YAML is nested more than " + DEEPEST + " levels deep.");
    }
    int start = offset(event.getStartMark());
    if (event instanceof AliasEvent alias) {
      return alias(alias, place, new Span(start, offset(event.getEndMark()), true));
    }
    long before = nodes++;
    YamlNode node;
    if (event instanceof ScalarEvent scalar) {
      refuseTag(scalar.getTag(), place);
      int end = offset(event.getEndMark());
      while (end > start && Character.isWhitespace(text.charAt(end - 1))) {
        end--;
      }
      Span span = new Span(start, end, true);
      node = YamlNode.scalar(site(label, place, span), scalar.getValue(), scalar.isPlain());
    } else {
      node = collection((CollectionStartEvent) event, label, place, start, depth);
    }
    Anchored anchored = new Anchored(node, nodes - before);
    ((NodeEvent) event).getAnchor().ifPresent(name -> anchors.put(name.getValue(), anchored));
    return node;
  }

  private YamlNode collection(
      CollectionStartEvent opening, String label, Place place, int start, int depth) {
    refuseTag(opening.getTag(), place);
    boolean isMap = opening instanceof MappingStartEvent;
    Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
    List<YamlNode> items = new ArrayList<>();
    int end = start;
    Event event = events.next();
    for (; !(event instanceof CollectionEndEvent); event = events.next()) {
      YamlNode value;
      if (isMap) {
        YamlNode key = node(event, "A key", depth + 1);
        if (!key.isScalar()) {
          throw key.error("A key must be plain text. Put quotes around text with { } or [ ].");
        }
        String name = key.written();
        value = node(events.next(), "'" + name + "'", depth + 1);
        YamlNode.Entry first = entries.putIfAbsent(name, new YamlNode.Entry(name, key, value));
        if (first != null) {
          int line = first.keyNode().place().line();
          throw key.error("The key '" + name + "' is already on line " + line + ". Keep one.");
        }
      } else {
        value = node(event, "An item of " + YamlNode.inSentence(label), depth + 1);
        items.add(value);
      }
      end = value.span().end();
    }
    Span span =
        new Span(start, opening.isFlow() ? offset(event.getEndMark()) : end, opening.isFlow());
    Site site = site(label, place, span);
    return isMap ? YamlNode.map(site, entries) : YamlNode.list(site, items);
  }

  private YamlNode alias(AliasEvent alias, Place place, Span span) {
    String name = alias.getAlias().getValue();
    Anchored target = anchors.get(name);
    if (target == null) {
      throw new AssayException(
          place, "No anchor &" + name + " ends before this. Put quotes around text with a *.");
    }
    nodes += target.size();
    aliased += target.size();
    if (aliased > MOST_ALIASED_NODES) {
      throw new AssayException(
          place,
          "The aliases of this file stand for more than 100,000 values, which is the limit.");
    }
    return target.node().at(span);
  }

  /** A tag is nearly always a slip, such as {@code != 3}, and would silently drop text. */
  private static void refuseTag(Optional<String> tag, Place place) {
    if (tag.isPresent() && !tag.get().startsWith("tag:yaml.org,2002:")) {
      throw new AssayException(
          place, "YAML reads a leading ! as a tag. Put quotes around the text.");
    }
  }

  private AssayException malformed(MarkedYamlEngineException e) {
    String problem = String.valueOf(e.getProblem()).strip();
    String advice =
        problem.contains("TAB")
            ? "Indent with spaces."
            : problem.contains("escape")
                ? "Use single quotes around text with backslashes."
                : "Check the indentation, and put quotes around text that holds ': ' or starts"
                    + " with a quote, a backtick or a bracket.";
    Place place = place(e.getProblemMark());
    Place opened = place(e.getContextMark());
    String context =
        e.getContextMark().isEmpty() || opened.line() == place.line()
            ? ""
            : " (" + e.getContext() + " from line " + opened.line() + ")";
    String cause = problem.replaceFirst("\\. \\(Do not use.*", "");
    return new AssayException(
        place, "This is not valid YAML: " + cause + context + ". " + advice, e);
  }

  private Site site(String label, Place place, Span span) {
    return new Site(file, text, label, place, span, Optional.empty());
  }

  private Place place(Optional<Mark> mark) {
    return mark.map(at -> new Place(file.toString(), at.getLine() + 1, at.getColumn() + 1))
        .orElseGet(() -> Place.startOf(file.toString()));
  }

  private int offset(Optional<Mark> mark) {
    int points = mark.orElseThrow().getIndex();
    cursorChars = text.offsetByCodePoints(cursorChars, points - cursorPoints);
    cursorPoints = points;
    return cursorChars;
  }
}
