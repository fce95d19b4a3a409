package dev.assay.source.type;

import dev.assay.spelling.Spelling;
import dev.assay.spelling.TextSpelling;
import dev.assay.sql.tree.Column;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Optional;

/** Chooses how each column is read: as declared, as inferred, or as it is stored. */
record SpellingChoice(TypedSource typed, Inference inference) {
  /**
   * Whether the sample is all of the declared type. The column is then read as cheaply as an
   * inferred one, until a guard says otherwise.
   */
  boolean isExpectedToFit(String column) {
    return typed.source().isText(column)
        && !typed.isVerified(column)
        && !typed.judged(column).isOpen()
        && typed
            .declaredType(column)
            .filter(
                type ->
                    !type.is(Kind.STRING) && type.is(typed.judged(column).spelling().type().kind()))
            .isPresent();
  }

  /** How a column's text is converted; empty when the stored value is used as it is. */
  Optional<Spelling> of(String column) {
    Column stored = typed.stored(column);
    Optional<Type> declared = typed.declaredType(column);
    if (declared.isPresent()) {
      boolean alreadySo =
          !typed.source().isText(stored.name()) && stored.type().kind() == declared.get().kind();
      if (alreadySo) {
        return Optional.empty();
      }
      if (declared.get().is(Kind.STRING)) {
        return Optional.of(TextSpelling.AS_WRITTEN);
      }
      return Optional.of(
          isExpectedToFit(column)
              ? typed.judged(column).spelling()
              : typed.settled(column).spellingFor(declared.get()));
    }
    if (!typed.source().isText(stored.name())) {
      return Optional.empty();
    }
    if (staysText(column)) {
      return Optional.of(TextSpelling.AS_WRITTEN);
    }
    return Optional.of(
        (typed.judged(column).isOpen() ? typed.settled(column) : typed.judged(column)).spelling());
  }

  boolean staysText(String column) {
    return typed.declaredType(column).isEmpty()
        && inference.isTextWithEitherMark(typed.stored(column).name());
  }

  Column.Typing typingOf(String column) {
    if (typed.isInferred(column)) {
      return Column.Typing.INFERRED;
    }
    return typed.source().isText(typed.stored(column).name())
            && typed.declaredType(column).isEmpty()
            && !staysText(column)
            && typed.judged(column).isBlank()
        ? Column.Typing.EMPTY
        : Column.Typing.FIXED;
  }
}
