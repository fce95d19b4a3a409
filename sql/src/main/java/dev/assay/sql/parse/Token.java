package dev.assay.sql.parse;

import java.util.Locale;

/** One token, and where it starts and ends in the text. */
record Token(Sort sort, String text, int start, int end) {
  enum Sort {
    WORD,
    QUOTED_NAME,
    NUMBER,
    STRING,
    BYTES,
    SYMBOL,
    HOLE,
    PARAMETER,
    END
  }

  boolean is(String word) {
    return (sort == Sort.WORD || sort == Sort.SYMBOL) && text.equalsIgnoreCase(word);
  }

  String upper() {
    return text.toUpperCase(Locale.ROOT);
  }

  boolean isName() {
    return sort == Sort.QUOTED_NAME || (sort == Sort.WORD && !Keywords.isReserved(text));
  }
}
