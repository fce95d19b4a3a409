package dev.assay.query;

import dev.assay.error.Place;
import dev.assay.session.Session;
import dev.assay.sql.tree.Routine;
import java.util.List;
import java.util.Optional;

/**
 * What a script reads and writes, found without running it, down every branch and into the stored
 * functions and procedures that it calls. Names are as they are written, in the order of the text.
 *
 * @param reads tables, views and files, but not those that are temporary or that it made first
 * @param writes the tables and views that it creates, changes or drops
 * @param defines the stored functions and procedures that it creates or drops
 * @param complete false if it runs SQL that is not known until then
 */
public record ScriptEffects(
    List<String> reads, List<String> writes, List<String> defines, boolean complete) {

  public static ScriptEffects of(Session session, String script, Place place) {
    EffectFinder finder = new EffectFinder(session.routines()::find, session.parameters()::find);
    finder.script(script, place);
    return finder.effects();
  }

  /** The tables that a routine's own text names. */
  public static List<String> tablesOf(Routine routine) {
    EffectFinder finder = new EffectFinder(name -> Optional.empty(), name -> Optional.empty());
    finder.routine(routine);
    return finder.effects().reads();
  }
}
