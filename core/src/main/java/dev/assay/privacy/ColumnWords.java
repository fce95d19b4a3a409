package dev.assay.privacy;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a column's name says about people, in English, German, French, Spanish, Portuguese, Italian,
 * Dutch, Polish and the Nordic languages.
 *
 * @param words in lower case and without accents; numbers and words such as "of" are left out
 */
record ColumnWords(List<String> words) {
  private static final Pattern BOUNDARY = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern ACCENT = Pattern.compile("\\p{M}");
  private static final Set<String> FILLERS = set("of de du da do di del della des van la le d");
  private static final Set<String> NAME = set("name names nom nombre nome naam namn navn nimi");
  private static final Set<String> ROLES =
      set(
          """
          customer client buyer seller contact owner holder cardholder employee patient person user
          student member passenger guest driver recipient sender payer payee beneficiary applicant
          tenant manager salesperson rep agent assignee author doctor teacher donor host by
          kunde kunden kundin kaufer kaeufer kontakt ansprechpartner mitarbeiter inhaber empfanger
          empfaenger fahrer benutzer acheteur titulaire salarie employe utilisateur destinataire
          cliente comprador contacto contato contatto empleado paciente paziente titular usuario
          utente dipendente klant koper medewerker contactpersoon klient pracownik kund asiakas""");

  /** Beside these words, a column holds something about the thing, and not the thing. */
  private static final Set<String> QUALIFIERS =
      set(
          """
          id key type typ tipo kind status count total sum is has opt consent verified valid domain
          provider brand model segment group source sent opened fee cost price app os carrier""");

  private static final Set<String> CATEGORIES =
      set(
          """
          country state region province county city town borough district zone area station port
          airport store shop branch category type kind status class plan tier segment channel method
          brand make product item genre department team industry sector currency language color
          colour land stadt ort kategorie produkt pays ville categorie produit pais ciudad cidade
          categoria producto produto paese citta prodotto stad plaats kraj miasto""");
  private static final Set<String> ABOUT_A_PERSON =
      set("age gender sex alter geschlecht edad sexo");

  /** Each is matched against the words, joined by spaces. */
  private static final List<Map.Entry<PersonalData, Pattern>> PATTERNS =
      List.of(
          anywhere(
              PersonalData.EMAIL,
              "\\w*e ?mail(address|adresse|adres)?|mail|mailadresse|courriel|correo|e ?post"
                  + "|sahkoposti|posta elettronica"),
          anywhere(
              PersonalData.CARD,
              "credit ?card|card ?(number|no|num)|cc num(ber)?|\\w*karten(nummer|nr)|kreditkarte"
                  + "|kaartnummer|kortnummer|(numero|num) (carte|tarjeta|carta|cartao)"),
          anywhere(
              PersonalData.BANK_ACCOUNT,
              "iban|bank account|rib|bankverbindung|bankkonto|rekeningnummer|cuenta bancaria"
                  + "|compte bancaire|conta bancaria|conto corrente"),
          anywhere(
              PersonalData.NATIONAL_ID,
              "ssn|nino|passport|social security|national insurance|reisepass|passnummer"
                  + "|\\w*ausweis(nummer)?|\\w*versicherungsnummer|steuernummer|passeport|nir"
                  + "|securite sociale|dni|nie|nif|cpf|pasaporte|passaporte|codice fiscale|bsn"
                  + "|pesel|personnummer|cpr|henkilotunnus"),
          Map.entry(PersonalData.NATIONAL_ID, Pattern.compile("\\b(national|tax|steuer) id\\b")),
          anywhere(PersonalData.IP_ADDRESS, "ip"),
          anywhere(
              PersonalData.PHONE,
              "(cell|home|work|mobile)?phone(number|no)?|tel|telnr|tlf|mobile|mobil(nummer)?|fax"
                  + "|\\w*tele(ph|f)o+n\\w*|handy(nummer)?|rufnummer|portable|movil|celular"
                  + "|cellulare|telemovel|mobiel|gsm|msisdn|puhelin\\w*"),
          anywhere(
              PersonalData.BIRTH_DATE,
              "dob|birth ?(date|day)|date ?(of)?birth|born|geburts(datum|tag)|geboren|naissance"
                  + "|nacimiento|nascimento|nascita|geboortedatum|urodzenia|fodelsedatum"
                  + "|fodselsdato|syntymaaika"),
          anywhere(
              PersonalData.NAME,
              "(first|last|full|given|family|middle|maiden|nick|sur|fore|user|f|l) ?name"
                  + "|(vor|nach|familien|geburts|kunden|benutzer|mitarbeiter|patienten)name|prenom"
                  + "|nom (famille|complet)|apellidos?|(nombre|nome) completo|cognome|nominativo"
                  + "|sobrenome|apelido|(voor|achter|klant)naam|imie|nazwisko|(for|efter)namn"
                  + "|(for|efter|etter)navn|(etu|suku)nimi"),
          anywhere(
              PersonalData.ADDRESS,
              "\\w*(address|adresse|adres|adress|anschrift)|addr|street|strasse|rue|direccion"
                  + "|domicilio|calle|endereco|morada|indirizzo|straat|ulica|osoite"));

  /** Of a nested field, such as {@code buyer.name}, the whole path is read. */
  static ColumnWords of(String column) {
    return new ColumnWords(
        BOUNDARY
            .splitAsStream(plain(column))
            .map(word -> word.toLowerCase(Locale.ROOT))
            .filter(word -> !word.isEmpty() && !FILLERS.contains(word))
            .toList());
  }

  /** Without accents. */
  static String plain(String text) {
    return ACCENT
        .matcher(Normalizer.normalize(text, Normalizer.Form.NFD))
        .replaceAll("")
        .replace("ß", "ss")
        .replace('ø', 'o')
        .replace('ł', 'l');
  }

  Optional<PersonalData> personalData() {
    if (mentions(NAME) && mentions(ROLES) && !mentions(CATEGORIES)) {
      return Optional.of(PersonalData.NAME);
    }
    String text = String.join(" ", words);
    boolean qualified = mentions(QUALIFIERS) || endsIn(CATEGORIES);
    return PATTERNS.stream()
        .filter(entry -> !qualified || entry.getKey() == PersonalData.NATIONAL_ID)
        .filter(entry -> entry.getValue().matcher(text).find())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Whether it names someone by their part, as "customer" and "approved by" do. */
  boolean isRole() {
    return endsIn(ROLES) && !mentions(QUALIFIERS) && !mentions(CATEGORIES);
  }

  boolean isBareName() {
    return words.size() == 1 && mentions(NAME);
  }

  /** Whether it names places or kinds of thing, whose values may look like people's names. */
  boolean isCategory() {
    return endsIn(CATEGORIES) || (mentions(NAME) && mentions(CATEGORIES));
  }

  boolean describesAPerson() {
    return mentions(ABOUT_A_PERSON) || personalData().isPresent();
  }

  private boolean mentions(Set<String> wanted) {
    return words.stream().anyMatch(wanted::contains);
  }

  private boolean endsIn(Set<String> wanted) {
    return !words.isEmpty() && wanted.contains(words.get(words.size() - 1));
  }

  private static Map.Entry<PersonalData, Pattern> anywhere(PersonalData kind, String choices) {
    return Map.entry(kind, Pattern.compile("\\b(" + choices + ")\\b"));
  }

  static Set<String> set(String words) {
    return Set.copyOf(Stream.of(words.split("\\s+")).toList());
  }
}
