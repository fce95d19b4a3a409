package dev.assay.source.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Figures;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.file.Encodings;
import dev.assay.source.file.InputFile;
import dev.assay.source.file.ReadAhead;
import dev.assay.source.layout.CellKind;
import dev.assay.source.layout.HeaderNames;
import dev.assay.source.layout.LineTally;
import dev.assay.sql.tree.Schema;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks the records of one JSON file, wherever it keeps them. */
final class JsonFile {
  private static final String WHOLE = "$";

  private final InputFile file;
  private final ReadOptions options;
  private final Charset charset;

  /** Null unless the file may be read that way. */
  private @Nullable LinesInParts inParts;

  private String records = WHOLE;

  /** A damaged line is skipped the second time, so that its keys count for nothing. */
  private final Map<Long, String> damagedLines = new HashMap<>();

  private String idColumn = "key";
  private boolean byColumn;
  private boolean split;

  JsonFile(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    this.file = file;
    this.options = options;
    boolean large =
        file.bytes() >= LinesInParts.LEAST_BYTES
            && options.encoding().orElse(UTF_8).equals(UTF_8)
            && !file.isWideText()
            && Encodings.isSoundUtf8(file);
    charset = large ? UTF_8 : Encodings.of(file, options);
    inParts = large ? new LinesInParts(file, scratch) : null;
  }

  InputFile file() {
    return file;
  }

  /** The options that say how it was read, once it has been. */
  ReadOptions layout() {
    // No path says that a whole document is a table of columns.
    return (byColumn || split) && records.equals(WHOLE)
        ? ReadOptions.of(Map.of("encoding", charset))
        : ReadOptions.of(Map.of("encoding", charset, "records", records));
  }

  /** Writes the records, and says whether it met a damaged line for the first time. */
  boolean copy(RecordWriter out, LineTally tally) throws IOException {
    Encodings.notice(file, charset, options).ifPresent(tally::notice);
    try {
      if (options.records().isEmpty() && isLines()) {
        return lines(out, tally);
      }
      records =
          options.records().isPresent() ? givenPath(options.records().get()) : foundPath(tally);
      document(records, out);
      return false;
    } catch (JsonProcessingException e) {
      throw new AssayException(
          new Place(file.name(), e.getLocation() == null ? 1 : e.getLocation().getLineNr(), 0),
          "The JSON is not valid: "
              + JsonSyntax.reason(e)
              + ". Mend it, or save it with one record a line.",
          e);
    }
  }

  /** Whether the first lines each open a record, other than one that wraps all the rest. */
  private boolean isLines() throws IOException {
    try (BufferedReader in = Encodings.open(file, charset)) {
      char[] head = new char[(int) Math.min(1 << 20, file.bytes() + 1)];
      List<String> lines =
          new String(head, 0, Math.max(0, in.read(head)))
              .lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty() && !line.startsWith("//"))
              .limit(3)
              .toList();
      return lines.size() > 1
          && lines.stream().filter(line -> line.startsWith("{") && line.endsWith("}")).count() * 2
              >= lines.size()
          && !lines.get(0).startsWith("[")
          && !lines.get(0).endsWith("[")
          && !lines.get(0).endsWith("{");
    }
  }

  private boolean lines(RecordWriter out, LineTally tally) throws IOException {
    if (inParts != null && inParts.copy(out)) {
      return false;
    }
    inParts = null;
    int known = damagedLines.size();
    try (BufferedReader in = Encodings.open(file, charset);
        ReadAhead<String> lines = new ReadAhead<>(in::readLine, String::length)) {
      long number = 1;
      for (String line = lines.next(); line != null; line = lines.next(), number++) {
        if (line.isBlank()) {
          tally.blank(1);
          continue;
        }
        if (known == 0 || !damagedLines.containsKey(number)) {
          try (JsonParser parser = JsonSyntax.PARSERS.createParser(line)) {
            while (parser.nextToken() != null) {
              out.record(parser, number);
            }
            continue;
          } catch (JsonProcessingException e) {
            damagedLines.put(number, "not valid JSON: " + JsonSyntax.reason(e));
          }
        }
        tally.damaged(number, requireNonNull(damagedLines.get(number)), line);
      }
    }
    return damagedLines.size() > known;
  }

  private JsonParser parser() throws IOException {
    return JsonSyntax.PARSERS.createParser(Encodings.open(file, charset));
  }

  private void document(String path, RecordWriter out) throws IOException {
    boolean keyed = path.endsWith(RecordSearch.EACH_VALUE);
    try (JsonParser parser = parser()) {
      while (parser.nextToken() != null) {
        enter(parser, path);
        if (parser.currentToken() == JsonToken.START_ARRAY) {
          array(parser, out);
        } else if (split) {
          JsonColumns.copySplit(parser, out);
        } else if (byColumn) {
          JsonColumns.copy(parser, idColumn, out);
        } else if (keyed && parser.currentToken() == JsonToken.START_OBJECT) {
          while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String id = parser.currentName();
            parser.nextToken();
            out.record(parser, line(parser), idColumn, id);
          }
        } else {
          out.record(parser, line(parser));
        }
        while (!parser.getParsingContext().inRoot()) {
          parser.nextToken();
          parser.skipChildren();
        }
      }
    }
  }

  /** Its elements are objects, or else arrays of which the first has the names. */
  private static void array(JsonParser parser, RecordWriter out) throws IOException {
    List<String> names = parser.nextToken() == JsonToken.START_ARRAY ? names(parser) : null;
    for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
      if (names != null && parser.currentToken() == JsonToken.START_ARRAY) {
        out.row(parser, line(parser), names);
      } else {
        out.record(parser, line(parser));
      }
    }
  }

  private static List<String> names(JsonParser parser) throws IOException {
    List<String> names = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (parser.currentToken() != JsonToken.VALUE_STRING
          || CellKind.of(parser.getText()).isValue()) {
        throw new JsonSyntax.Fault(
            parser, "it is an array of arrays, and the first does not hold the names of columns");
      }
      names.add(parser.getText());
    }
    parser.nextToken();
    return HeaderNames.distinct(names, names.size());
  }

  private static long line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  private void enter(JsonParser parser, String path) throws IOException {
    for (String key :
        path.replaceFirst("^\\$\\.?", "").replaceFirst("(\\[\\*?\\]|\\.?\\*)$", "").split("\\.")) {
      if (!key.isEmpty()) {
        enter(parser, key, path);
      }
    }
  }

  private void enter(JsonParser parser, String key, String path) throws IOException {
    List<String> keys = new ArrayList<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      keys.add(parser.currentName());
      parser.nextToken();
      if (parser.currentName().equals(key)) {
        return;
      }
      parser.skipChildren();
    }
    throw new AssayException(
        file.name() + " has no records at " + path + "." + Schema.hint(key, keys));
  }

  /** A path of the user's. One that leads to an object keyed by id means its values. */
  private String givenPath(String path) throws IOException {
    if (path.equals(WHOLE)) {
      return path;
    }
    try (JsonParser parser = parser()) {
      parser.nextToken();
      enter(parser, path);
      if (parser.currentToken() != JsonToken.START_OBJECT) {
        return path;
      }
      String own = path.replaceFirst("\\.?\\*$", "");
      RecordSearch search = new RecordSearch(parser, own);
      idColumn = search.keyName();
      byColumn = own.equals(path) && search.isByColumn();
      return !own.equals(path) || search.paths().contains(own + RecordSearch.EACH_VALUE)
          ? own + RecordSearch.EACH_VALUE
          : path;
    }
  }

  /** The path of the records that a single top-level object wraps, if it does. */
  private String foundPath(LineTally tally) throws IOException {
    RecordSearch search;
    try (JsonParser parser = parser()) {
      if (parser.nextToken() != JsonToken.START_OBJECT || file.ending().matches("jsonl|ndjson")) {
        return WHOLE;
      }
      search = new RecordSearch(parser, WHOLE);
      if ((search.paths().isEmpty() && !search.isByColumn() && !search.isSplit())
          || parser.nextToken() != null) {
        return WHOLE;
      }
    }
    idColumn = search.keyName();
    byColumn = search.isByColumn();
    split = search.isSplit();
    if (byColumn || split) {
      tally.notice(
          "Read "
              + file.name()
              + " as a table of columns. With the records option $, the whole document is one row.");
      return WHOLE;
    }
    if (search.paths().size() > 1) {
      throw new AssayException(
          file.name()
              + " holds several sets of records: "
              + Figures.list(search.paths(), 5)
              + ". Choose one with the records option.");
    }
    String path = search.paths().get(0);
    boolean keyed = path.endsWith(RecordSearch.EACH_VALUE);
    tally.notice(
        "Read the records under "
            + path
            + " in "
            + file.name()
            + (keyed ? ", with their ids in the column " + idColumn : "")
            + ". The records option reads others, and $ the whole document.");
    return path;
  }
}
