package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Figures;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON records into delimited text: a cell for each top-level key, with nested values as
 * JSON.
 */
final class JsonFiles {
  static final String DESCRIPTION = "JSON";
  private static final int DEEPEST = 100;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(Records.LONGEST)
                  .build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final ReadOptions options;
  private final Scratch scratch;
  private final JsonShape root = new JsonShape();
  private final Map<InputFile, Map<Long, String>> damagedLines = new HashMap<>();
  private boolean again;
  private long objectsSeen;

  JsonFiles(ReadOptions options, Scratch scratch) {
    this.options = options;
    this.scratch = scratch;
  }

  /** The files share one shape. What is learned late, such as a mixed type, takes one more pass. */
  List<Part> read(List<InputFile> files) throws IOException {
    List<Pass> passes = new ArrayList<>();
    do {
      again = false;
      root.restart();
      passes.clear();
      for (InputFile file : files) {
        passes.add(new Pass(file).run());
      }
      for (JsonShape field : root.fields.values()) {
        again |= field.markVerbatim();
      }
    } while (again);
    List<String> names = Layout.distinct(List.copyOf(root.fields.keySet()), root.fields.size());
    List<Column> columns =
        root.fields.values().stream()
            .map(
                field ->
                    new Column(
                        names.get(field.index), field.isNested() ? field.type() : Type.STRING))
            .toList();
    root.count(List.of(), passes.get(0).account.fields);
    List<String> mixed =
        root.fields.entrySet().stream()
            .filter(field -> field.getValue().texts > 0 && field.getValue().numbers > 0)
            .map(Map.Entry::getKey)
            .toList();
    if (!mixed.isEmpty()) {
      passes
          .get(0)
          .account
          .notices
          .add(
              "Some records quote "
                  + Figures.list(mixed, 5)
                  + ", and others give a number. The type follows the cells' text.");
    }
    return passes.stream()
        .map(
            pass ->
                new Part(
                    pass.file,
                    pass.copy,
                    TextDialect.STANDARD,
                    0,
                    columns.size() + 1,
                    pass.account.rows == 0 ? List.of() : columns,
                    Part.inOrder(columns.size()),
                    DESCRIPTION,
                    pass.account.sample,
                    pass.account.rows,
                    pass.account))
        .toList();
  }

  /** One reading of one file. */
  private final class Pass {
    final InputFile file;
    final Account account;
    final Path copy = scratch.file("csv");
    private final Charset charset;
    private final StringBuilder nested = new StringBuilder();

    Pass(InputFile file) throws IOException {
      this.file = file;
      account = new Account(file.name());
      charset = Encodings.of(file, options);
    }

    Pass run() throws IOException {
      try (Sink out = new Sink(Files.newOutputStream(copy))) {
        if (options.records().isEmpty() && isLines()) {
          lines(out);
        } else {
          document(out);
        }
      } catch (JsonProcessingException e) {
        throw new AssayException(
            new Place(file.name(), e.getLocation() == null ? 1 : e.getLocation().getLineNr(), 0),
            "The JSON is not valid: " + reason(e) + ". Mend it, or save it with one record a line.",
            e);
      }
      return this;
    }

    /** Whether the first lines each open a record, other than one that wraps all the rest. */
    private boolean isLines() throws IOException {
      try (BufferedReader in = Encodings.open(file, charset)) {
        char[] head = new char[1 << 20];
        List<String> lines =
            new String(head, 0, Math.max(0, in.read(head)))
                .lines()
                .filter(line -> !line.isBlank())
                .limit(3)
                .toList();
        return lines.size() > 1
            && lines.stream()
                        .filter(line -> line.strip().startsWith("{") && line.strip().endsWith("}"))
                        .count()
                    * 2
                >= lines.size()
            && !lines.get(0).strip().startsWith("[")
            && !lines.get(0).strip().matches(".*[\\[{]");
      }
    }

    private void lines(Sink out) throws IOException {
      Map<Long, String> damaged = damagedLines.computeIfAbsent(file, key -> new HashMap<>());
      try (BufferedReader in = Encodings.open(file, charset)) {
        LinesAhead lines = new LinesAhead(in);
        long number = 1;
        for (String line = lines.next(); line != null; line = lines.next(), number++) {
          if (line.isBlank()) {
            account.blank++;
            continue;
          }
          try (JsonParser parser = JSON.createParser(line)) {
            // A damaged line is skipped the second time, so that its keys count for nothing.
            if (damaged.containsKey(number)) {
              account.damaged(number, damaged.get(number), line);
              continue;
            }
            while (parser.nextToken() != null) {
              record(parser, number, out);
            }
          } catch (JsonProcessingException e) {
            String why = "not valid JSON: " + reason(e);
            account.damaged(number, why, line);
            damaged.put(number, why);
            again = true;
          }
        }
      }
    }

    private void document(Sink out) throws IOException {
      String path = options.records().isPresent() ? options.records().get() : wrappedRecords();
      try (JsonParser parser = JSON.createParser(Encodings.open(file, charset))) {
        while (parser.nextToken() != null) {
          int depth = 0;
          for (String key :
              path.replaceFirst("^\\$\\.?", "").replaceFirst("\\[\\*?\\]$", "").split("\\.")) {
            if (!key.isEmpty()) {
              enter(parser, key, path);
              depth++;
            }
          }
          if (parser.currentToken() != JsonToken.START_ARRAY) {
            record(parser, parser.currentTokenLocation().getLineNr(), out);
          } else {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
              record(parser, parser.currentTokenLocation().getLineNr(), out);
            }
          }
          while (depth > 0 && !parser.getParsingContext().inRoot()) {
            parser.nextToken();
            parser.skipChildren();
          }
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

    /** The path of the one array of objects that a single top-level object wraps, if it does. */
    private String wrappedRecords() throws IOException {
      List<String> paths = new ArrayList<>();
      try (JsonParser parser = JSON.createParser(Encodings.open(file, charset))) {
        if (parser.nextToken() == JsonToken.START_OBJECT) {
          findArrays(parser, "$", paths);
        }
        if (paths.isEmpty()
            || parser.nextToken() != null
            || InputFile.ending(file.name()).matches("jsonl|ndjson")) {
          return "$";
        }
      }
      if (paths.size() > 1) {
        throw new AssayException(
            file.name()
                + " holds several arrays of records: "
                + Figures.list(paths, 5)
                + ". Choose one with the records option.");
      }
      account.notices.add(
          "Read the records under "
              + paths.get(0)
              + " in "
              + file.name()
              + ". The records option reads others, and $ the whole document.");
      return paths.get(0);
    }

    private void findArrays(JsonParser parser, String path, List<String> paths) throws IOException {
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String own = path + "." + parser.currentName();
        if (parser.nextToken() == JsonToken.START_OBJECT) {
          findArrays(parser, own, paths);
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
          if (parser.nextToken() == JsonToken.START_OBJECT) {
            paths.add(own);
          }
          for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
            parser.skipChildren();
          }
        }
      }
    }

    private void record(JsonParser parser, long line, Sink out) throws IOException {
      if (parser.currentToken() != JsonToken.START_OBJECT) {
        nested.setLength(0);
        value(parser, new JsonShape(), true);
        account.damaged(line, "not a JSON object", nested.toString());
        return;
      }
      long object = ++objectsSeen;
      int width = root.fields.size();
      @Nullable String[] cells = new String[width];
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        JsonShape field = root.field(parser.currentName());
        if (field.index >= Layout.MOST_COLUMNS) {
          throw new AssayException(
              new Place(file.name(), (int) line, 0),
              "The records have more than 10,000 different keys, which is the limit. Set the records option.");
        }
        if (field.index >= cells.length) {
          cells = Arrays.copyOf(cells, field.index + 1);
        }
        requireOnce(parser, field, object);
        JsonToken token = parser.nextToken();
        if (token.isScalarValue() && !field.verbatim) {
          String text = parser.getText();
          field.count(token, text);
          cells[field.index] = token == JsonToken.VALUE_NULL ? null : text;
        } else {
          nested.setLength(0);
          value(parser, field, field.verbatim);
          cells[field.index] = token == JsonToken.VALUE_NULL ? null : nested.toString();
        }
      }
      again |= cells.length > width && root.objects > 0;
      root.objects++;
      List<@Nullable String> row = Arrays.asList(cells);
      account.row(line, cells.length, () -> row);
      for (String cell : cells) {
        if (cell != null) {
          out.write('"');
          out.write((cell.indexOf('"') < 0 ? cell : cell.replace("\"", "\"\"")).getBytes(UTF_8));
          out.write('"');
        }
        out.write(',');
      }
      out.write('\n');
    }

    /**
     * The parser's own test keeps a set of names for every object, which costs more than parsing.
     */
    private void requireOnce(JsonParser parser, JsonShape field, long object) throws IOException {
      if (field.lastObject == object) {
        throw new com.fasterxml.jackson.core.JsonParseException(
            parser, "Duplicate field '" + parser.currentName() + "'");
      }
      field.lastObject = object;
    }

    /** Numbers are written as strings, since DuckDB would read them through a double. */
    private void value(JsonParser parser, JsonShape shape, boolean verbatim) throws IOException {
      JsonToken token = parser.currentToken();
      if (token == JsonToken.START_OBJECT || token == JsonToken.START_ARRAY) {
        boolean object = token == JsonToken.START_OBJECT;
        if (object) {
          shape.objects++;
        } else {
          shape.arrays++;
        }
        boolean asString = shape.verbatim && !verbatim;
        int start = nested.length();
        nested.append(object ? '{' : '[');
        long number = ++objectsSeen;
        for (String comma = ""; !parser.nextToken().isStructEnd(); comma = ",") {
          nested.append(comma);
          if (object) {
            requireOnce(parser, shape.field(parser.currentName()), number);
            nested.append(Values.jsonString(parser.currentName())).append(':');
            parser.nextToken();
          }
          value(
              parser,
              object ? shape.field(parser.currentName()) : shape.element(),
              verbatim || shape.verbatim);
        }
        nested.append(object ? '}' : ']');
        if (asString) {
          nested.replace(start, nested.length(), Values.jsonString(nested.substring(start)));
        }
        return;
      }
      String text = parser.getText();
      shape.count(token, text);
      String json =
          token == JsonToken.VALUE_STRING
                  || (token.isNumeric() && Character.isLetter(text.charAt(text.length() - 1)))
              ? Values.jsonString(text)
              : text;
      nested.append(
          verbatim || token == JsonToken.VALUE_NULL
              ? json
              : Values.jsonString(shape.verbatim ? json : text));
    }
  }

  private static String reason(JsonProcessingException failure) {
    if (failure instanceof StreamConstraintsException) {
      return "it is past the limits of 100 levels, 8 MB a string or 1,000 digits a number";
    }
    return String.valueOf(failure.getOriginalMessage())
        .replaceFirst("(?s)\\s*\\((start marker|for |\\d+, from|JSON String).*|: enable .*", "")
        .replaceAll("\\s+", " ");
  }
}
