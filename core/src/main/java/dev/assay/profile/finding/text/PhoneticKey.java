package dev.assay.profile.finding.text;

import com.ibm.icu.text.Transliterator;
import java.util.List;
import java.util.regex.Pattern;

/** A key that is equal for a name in neighbouring languages and scripts: Київ, Киев, Kyiv, Kiev. */
final class PhoneticKey {
  private static final String CYRILLIC = "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя";
  private static final List<String> LATIN =
      List.of(
          "a,b,v,g,g,d,e,e,e,zh,z,i,i,i,i,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,i,,e,iu,ia"
              .split(",", -1));
  private static final Pattern DOUBLED = Pattern.compile("(\\p{L})\\1+");
  private static final Pattern ADJECTIVE_ENDING = Pattern.compile("sk[aeiouy]+");
  private static final Pattern SHIFTING_VOWELS = Pattern.compile("[eiyo]+");
  private static final int SHORTEST = 4;

  private PhoneticKey() {}

  static boolean isLatin(String value) {
    return value.chars().allMatch(sign -> sign < 0x370 || !Character.isLetter(sign));
  }

  static boolean isUkrainian(String value) {
    return value.chars().anyMatch(sign -> "іїєґІЇЄҐ".indexOf(sign) >= 0);
  }

  /**
   * The key of a lower-case fingerprint.
   *
   * @param scriptsMix whether the column has Latin values beside others, which is when a script
   *     that needs the slow general transliterator is worth it
   */
  static String key(String fingerprint, boolean scriptsMix) {
    StringBuilder latin = new StringBuilder();
    boolean cyrillic = false;
    for (int i = 0; i < fingerprint.length(); i++) {
      char sign = fingerprint.charAt(i);
      int at = CYRILLIC.indexOf(sign);
      cyrillic |= at >= 0;
      latin.append(at < 0 ? String.valueOf(sign) : LATIN.get(at));
    }
    String key = latin.toString();
    if (scriptsMix && !isLatin(key)) {
      key = AnyScript.TO_LATIN.transliterate(key);
    }
    if (key.length() < SHORTEST) {
      return key;
    }
    key = ADJECTIVE_ENDING.matcher(DOUBLED.matcher(key).replaceAll("$1")).replaceAll("sk");
    // Ukrainian and Russian also part ways over an unstressed a, which leaves only the consonants.
    return cyrillic && !scriptsMix
        ? key.replaceAll("[aeiyo]+", "")
        : SHIFTING_VOWELS.matcher(key).replaceAll("i");
  }

  /** Loaded on first use, because it takes longer than a small profile. */
  private static final class AnyScript {
    static final Transliterator TO_LATIN = Transliterator.getInstance("Any-Latin; Latin-ASCII");
  }
}
