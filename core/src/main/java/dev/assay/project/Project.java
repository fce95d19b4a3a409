package dev.assay.project;

import dev.assay.check.ChecksFile;
import dev.assay.error.AssayException;
import dev.assay.error.ErrorWording;
import dev.assay.job.Job;
import dev.assay.report.CellException;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.sql.tree.Parameter;
import dev.assay.workspace.Workspace;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a folder, in an order in which each comes after what it depends on. */
record Project(Path folder, List<Member> members) {
  private static final Pattern RECIPE = Pattern.compile("(?i).*\\.recipe\\.ya?ml");
  private static final Pattern CHECKS = Pattern.compile("(?i).*\\.checks\\.ya?ml");
  private static final Pattern SQL = Pattern.compile("(?i).*\\.sql");
  private static final int PROBLEMS_SHOWN = 10;

  /** Reads every file, and stops with all the mistakes that show without opening a table. */
  static Project read(Session session, Path given) {
    Path folder = session.folder().allow(given).toAbsolutePath().normalize();
    Job job = Job.start(session);
    List<Member> members = new ArrayList<>();
    List<YamlNode> roots = new ArrayList<>();
    List<AssayException> problems = new ArrayList<>();
    List<String> drafts = new ArrayList<>();
    for (Path path : filesIn(given)) {
      try {
        Member member = member(job, path, folder, roots);
        if (member.file instanceof RecipeFile draft && draft.recipe().destination().isEmpty()) {
          drafts.add(member.name + " has no destination, so it is not built.");
        } else {
          members.add(member);
        }
      } catch (AssayException e) {
        problems.add(e);
      }
    }
    if (members.isEmpty() && problems.isEmpty()) {
      throw new AssayException(
          "There is nothing to build in "
              + folder
              + (drafts.isEmpty()
                  ? ": no .recipe.yaml, .checks.yaml or .sql file."
                  : ". " + String.join(" ", drafts)));
    }
    drafts.forEach(session::notice);
    refuse(problems, session.wording());
    ParamsBlock.requireKnown(
        roots,
        members.stream().flatMap(each -> each.parameters.stream()).map(Parameter::name).toList(),
        session);
    dropSourcelessChecks(members, session);
    members.forEach(member -> expectTables(job, member));
    return new Project(folder, Ordering.of(members));
  }

  /** A recipe or checks file outside any graph; empty if no project would take it for one. */
  static Optional<Member> memberAlone(Session session, Path file) {
    if (Stream.of(RECIPE, CHECKS).noneMatch(sort -> sort.matcher(file.toString()).matches())) {
      return Optional.empty();
    }
    Job job = Job.start(session);
    Member member =
        member(job, file, file.toAbsolutePath().normalize().resolveSibling(""), new ArrayList<>());
    expectTables(job, member);
    return Optional.of(member);
  }

  private static void expectTables(Job job, Member member) {
    Stream.concat(member.reads.stream(), member.writes.stream())
        .forEach(table -> job.catalog().expect(table.spec().location()));
  }

  /** The files that a project would consist of. A folder with a workspace of its own is another. */
  static List<Path> filesIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new AssayException(
          folder + " is not a folder. To build one file of a project, use --select.");
    }
    List<Path> found = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = String.valueOf(entry.getFileName());
        if (name.startsWith(".") || name.equals("node_modules")) {
          continue;
        }
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          found.addAll(Files.exists(entry.resolve(Workspace.FOLDER)) ? List.of() : filesIn(entry));
        } else if (Stream.of(RECIPE, CHECKS, SQL).anyMatch(sort -> sort.matcher(name).matches())) {
          found.add(entry);
        }
      }
    } catch (IOException e) {
      throw new AssayException("Cannot list the folder " + folder + ". Check its permissions.", e);
    }
    return found;
  }

  private static ProjectFile open(Job job, Path path, List<YamlNode> roots) {
    if (!isYaml(path)) {
      return SqlFile.read(job, path);
    }
    YamlNode root = YamlFile.read(job.folder().allow(path));
    roots.add(root);
    return RECIPE.matcher(path.toString()).matches()
        ? RecipeFile.read(job, path, root)
        : new ChecksOfTable(path, ChecksFile.read(job, path));
  }

  /** Reads a file, and notes the parameters and routines that it asks for meanwhile. */
  private static Member member(Job job, Path path, Path folder, List<YamlNode> roots) {
    Session session = job.session();
    Set<Parameter> used = new HashSet<>();
    Set<String> calls = new HashSet<>();
    ProjectFile file =
        session.watchingParameters(
            used::add, () -> session.routines().watching(calls::add, () -> open(job, path, roots)));
    return new Member(
        nameOf(path, folder),
        file,
        file.reads().stream().map(spec -> TableRef.read(spec, folder, session)).toList(),
        file.writes().stream().map(target -> TableRef.written(target, folder, session)).toList(),
        used,
        calls);
  }

  /** Such a file judges a recipe's result, or whatever {@code --source} names. */
  private static void dropSourcelessChecks(List<Member> members, Session session) {
    List<Member> sourceless =
        members.stream()
            .filter(each -> each.file.kind() == Node.Kind.CHECKS && each.judged().isEmpty())
            .toList();
    members.removeAll(sourceless);
    for (Member checks : sourceless) {
      Path file = Locations.real(checks.file.definition().get(0));
      if (members.stream()
          .flatMap(each -> each.file.definition().stream())
          .map(Locations::real)
          .noneMatch(file::equals)) {
        session.notice(
            checks.name + " names no source, and no recipe names it, so it is not built.");
      }
    }
  }

  /** Whether some file writes a table that has a plain name. */
  boolean writesTables() {
    return members.stream()
        .flatMap(member -> member.writes.stream())
        .anyMatch(table -> table.path().isEmpty() && table.spec().location().matches("[^:/#]+"));
  }

  static boolean isYaml(Path file) {
    return !SQL.matcher(file.toString()).matches();
  }

  static String nameOf(Path path, Path folder) {
    return folder
        .relativize(path.toAbsolutePath().normalize())
        .toString()
        .replace(File.separatorChar, '/');
  }

  /** Stops with these mistakes, if there are any. */
  static void refuse(List<AssayException> problems, ErrorWording wording) {
    if (problems.isEmpty()) {
      return;
    }
    List<Text> lines = new ArrayList<>();
    lines.add(
        Text.of(
            "The project has "
                + Figures.count(problems.size(), "mistake")
                + ", so nothing was run."));
    problems.stream()
        .limit(PROBLEMS_SHOWN)
        .map(problem -> describe(problem, wording))
        .forEach(lines::add);
    throw new ProjectMistakes(lines);
  }

  /** A failure's place and words, with the marks on any cells that it quotes. */
  static Text describe(AssayException failure, ErrorWording wording) {
    return Text.of(wording.before(failure))
        .plus(CellException.statementOf(failure))
        .plus(failure.after(wording));
  }
}
