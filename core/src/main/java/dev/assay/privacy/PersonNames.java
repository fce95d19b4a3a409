package dev.assay.privacy;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises people's names by their shape, and by common given names. */
final class PersonNames {
  private static final int LONGEST = 60;
  private static final Pattern WORDS = Pattern.compile("\\p{L}[\\p{L}\\p{M} .,'’()\"-]+");
  private static final Pattern CAPITALISED =
      Pattern.compile(
          "\\p{Lu}[\\p{L}\\p{M}'’.-]*(,? (\\p{Ll}{2,3} ){0,2}\\p{Lu}[\\p{L}\\p{M}'’.-]*){1,3}");

  /** Such as "Series A". */
  private static final Pattern GRADE = Pattern.compile("\\S+ \\p{Lu}");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[ ,.-]+");

  /** Names that are also everyday words or places, such as Mark and Florence, are left out. */
  private static final Set<String> GIVEN =
      ColumnWords.set(
          """
          mr mrs ms miss herr frau mme aaron ada adam agnieszka ahmed aisha alan alberto alejandro
          alessandro alex alexander ali alice amanda amelia amy ana anders andrea andreas andrew
          andrzej angela ann anna anne annika anthony antonio astrid barbara ben benjamin bernard
          betty birgit bob brian bruno camille carlos carmen carol catherine charles chen chiara
          chloe chris christine christopher claire claudia cristina daniel david deborah diana diego
          dmitri donna dorota dorothy edward elena elisabeth elizabeth emily emma eric erik esteban
          eva ewa fatima felix fernando francesca francesco francisco francois gabriel gary george
          giovanni giulia giuseppe hannah hans harry heike helen henrik henry hiroshi hugo ian ines
          ingrid irina isabel isabelle ivan jacob jacques james jan jana jane jason javier jean
          jeffrey jennifer jens jessica joana joao johan johanna john jonas jorge jose joseph joshua
          juan julia julie jurgen karen karin karl katarzyna kate katrin kevin klaus krzysztof lars
          laura lea lena leon liam linda lisa luca lucas lucia lucy luis lukas manuel marco marek
          margaret maria marie mario marta martin mary matteo matthew mehmet melissa mia michael
          michel michelle miguel mikko mohamed mohammed monika muhammad nancy natalia nathalie
          nicholas nicolas nicole nils noah olga oliver olivia omar pablo paolo patricia patrick
          paul pedro peter petra philippe pierre pieter piotr priya rachel rahul rebecca richard
          robert roberto ryan sabine samuel sandra sara sarah sergei sergio silvia simon sofia sophie
          stefan stephanie stephen steven susan sven thomas timothy tom tomasz ursula wei william
          wolfgang yuki zoe""");

  private PersonNames() {}

  /** Whether a value is made of letters, as a name is and a code is not. */
  static boolean couldBeOne(String value) {
    return value.length() <= LONGEST && WORDS.matcher(value).matches();
  }

  /** Two to four capitalised words. Places and products have this shape too. */
  static boolean hasFullShape(String value) {
    return value.length() <= LONGEST
        && CAPITALISED.matcher(value).matches()
        && !GRADE.matcher(value).matches();
  }

  /** A full name with a known given name in it. */
  static boolean isOne(String value) {
    return hasFullShape(value) && hasGivenName(value);
  }

  /** Whether values are full names, of which a fair share is known, or else known given names. */
  static boolean areMostly(List<String> values) {
    if (!ValueShapes.most(values, PersonNames::couldBeOne)) {
      return false;
    }
    long known = values.stream().filter(PersonNames::hasGivenName).count();
    int share = ValueShapes.most(values, PersonNames::hasFullShape) ? 5 : 2;
    return known * share >= values.size();
  }

  private static boolean hasGivenName(String value) {
    return BETWEEN_WORDS
        .splitAsStream(ColumnWords.plain(value).toLowerCase(Locale.ROOT))
        .anyMatch(GIVEN::contains);
  }
}
