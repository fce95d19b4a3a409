package dev.assay.recipe.importing;

import static java.util.stream.Collectors.joining;

import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** SQL as a list of pieces, so that it can be cut apart and still keep its author's own words. */
record SqlText(List<String> pieces) {
  static final String COMMENT = "--[^\\n]*|#[^\\n]*|/\\*.*?\\*/";
  static final String QUOTED =
      "'''.*?'''|\"\"\".*?\"\"\"|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`(?:[^`\\\\]++|\\\\.)*+`";
  private static final Pattern PIECE =
      Pattern.compile(COMMENT + "|" + QUOTED + "|\\w+|\\s+|\\|>|[<>!]=|=>|.", Pattern.DOTALL);

  static SqlText of(String sql) {
    return new SqlText(PIECE.matcher(sql).results().map(MatchResult::group).toList());
  }

  static boolean isComment(String piece) {
    return piece.startsWith("--") || piece.startsWith("#") || piece.startsWith("/*");
  }

  private static boolean isCode(String piece) {
    return !piece.isBlank() && !isComment(piece);
  }

  /** The pieces that are neither space nor comment. */
  List<String> words() {
    return pieces.stream().filter(SqlText::isCode).toList();
  }

  /** The first word, in capitals. */
  String keyword() {
    return words().stream().findFirst().orElse("").toUpperCase(Locale.ROOT);
  }

  SqlText afterKeyword() {
    int first = pieces.indexOf(words().get(0));
    return new SqlText(pieces.subList(first + 1, pieces.size()));
  }

  /** The parts between the separators that no bracket encloses. */
  List<SqlText> split(String separator) {
    List<SqlText> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < pieces.size(); i++) {
      String piece = pieces.get(i);
      depth += piece.matches("[(\\[]") ? 1 : piece.matches("[)\\]]") ? -1 : 0;
      if (depth == 0 && piece.equalsIgnoreCase(separator)) {
        parts.add(new SqlText(pieces.subList(start, i)));
        start = i + 1;
      }
    }
    parts.add(new SqlText(pieces.subList(start, pieces.size())));
    return parts;
  }

  /** The name that this is, without backticks; empty if it is anything else. */
  Optional<String> name() {
    List<String> words = words();
    return words.size() == 1
            && words.get(0).matches("(?s)[A-Za-z_]\\w*|`.+`")
            && Sql.parseExpr(words.get(0), Place.startOf("")) instanceof Expr.Name name
        ? Optional.of(name.name())
        : Optional.empty();
  }

  /** The names, in lower case, that follow one of these tables' names and a dot. */
  List<String> qualifiedBy(Set<String> tables) {
    List<String> found = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      if (qualifies(i, tables)) {
        found.add(key(pieces.get(i + 2)));
      }
    }
    return found;
  }

  /** With a text in the place of each of these tables' names and its dot. */
  SqlText requalified(Set<String> tables, String instead) {
    List<String> changed = new ArrayList<>(pieces);
    for (int i = 0; i < pieces.size(); i++) {
      if (qualifies(i, tables)) {
        changed.set(i, instead);
        changed.set(i + 1, "");
      }
    }
    return of(String.join("", changed));
  }

  private boolean qualifies(int at, Set<String> tables) {
    return at + 2 < pieces.size()
        && pieces.get(at + 1).equals(".")
        && (at == 0 || !pieces.get(at - 1).equals("."))
        && tables.contains(key(pieces.get(at)));
  }

  static String key(String word) {
    return Schema.key(word.replace("`", ""));
  }

  /** The words of the comments after its end, which stand above whatever follows. */
  String trailingComments() {
    int last = IntStream.range(0, pieces.size()).filter(i -> isCode(pieces.get(i))).max().orElse(0);
    return pieces.subList(last, pieces.size()).stream()
        .filter(SqlText::isComment)
        .map(comment -> comment.replaceAll("^(--|#|/\\*)|\\*/$", "").strip())
        .collect(joining("\n"));
  }

  /** The SQL without its comments. */
  @Override
  public String toString() {
    return pieces.stream().map(piece -> isComment(piece) ? " " : piece).collect(joining()).strip();
  }
}
