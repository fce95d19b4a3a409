// Turns each box of SQL or YAML into a code editor, with completion and its mistake marked in place.
const SQL_WORDS =
  "ALL AND ARRAY AS ASC BETWEEN BY CASE CAST CREATE CROSS DELETE DESC DISTINCT DROP ELSE END EXCEPT EXISTS FROM FULL GROUP HAVING IN INNER INSERT INTERVAL INTO IS JOIN LEFT LIKE LIMIT MERGE NOT OFFSET ON OR ORDER OVER PARTITION QUALIFY RIGHT SAFE_CAST SELECT SET STRUCT TABLE THEN UNION UNNEST UPDATE USING VIEW WHEN WHERE WITH".split(" ");
const wordSet = (words) => Object.fromEntries(words.map((word) => [word.toLowerCase(), true]));
const GOOGLE_SQL = {
  name: "sql",
  keywords: wordSet(SQL_WORDS),
  atoms: wordSet(["TRUE", "FALSE", "NULL"]),
  builtin: wordSet("BIGNUMERIC BOOL BYTES DATE DATETIME FLOAT64 INT64 JSON NUMERIC STRING TIME TIMESTAMP".split(" ")),
  support: { commentHash: true, doubleQuote: true },
  hooks: { "`": (stream) => (stream.match(/[^`]*`?/), "variable-2") },
};

let functions = [];
const loadFunctions = () => functions.length || ask("/functions", { quiet: true }).then((names) => (functions = names), () => {});

function completions(editor, box) {
  const cursor = editor.getCursor();
  const before = editor.getLine(cursor.line).slice(0, cursor.ch);
  const inBackticks = before.split("`").length % 2 === 0;
  const typed = before.match(inBackticks ? /`[^`]*$/ : /[\p{L}\p{N}_]*$/u)[0];
  const start = typed.replace("`", "").toLowerCase();
  const columns = all("option", document.getElementById(box.dataset.columns) ?? box).map((option) => {
    const quoted = option.dataset.sql ?? (/^[a-z_]\w*$/i.test(option.value) ? option.value : `\`${option.value}\``);
    return { displayText: option.value, text: box.dataset.code === "yaml" && !inBackticks ? option.value : quoted };
  });
  const words = inBackticks ? [] : [...functions.map((name) => ({ displayText: name, text: `${name}(` })), ...SQL_WORDS.map((text) => ({ displayText: text, text }))];
  const list = [...columns, ...words].filter(({ displayText }) => displayText.toLowerCase().startsWith(start));
  const isWhole = list.some(({ text }) => text.toLowerCase() === typed.toLowerCase());
  return { list: isWhole ? [] : list, from: CodeMirror.Pos(cursor.line, cursor.ch - typed.length), to: cursor };
}

function markMistake(editor, { line, column, message }) {
  for (const mark of editor.getAllMarks()) mark.clear();
  if (!line) return;
  const text = editor.getLine(line - 1) ?? "";
  const from = Math.max(0, Math.min(column - 1, text.length - 1));
  const length = column ? text.slice(from).match(/^(`[^`]*`|[\p{L}\p{N}_]+|.?)/u)[0].length : text.length;
  editor.markText(CodeMirror.Pos(line - 1, from), CodeMirror.Pos(line - 1, from + length), { className: "mistake", attributes: { title: message } });
}

function makeEditor(box) {
  const complete = () => editor.showHint({ hint: () => completions(editor, box), completeSingle: false, container: box.closest("dialog") ?? document.body });
  const editor = CodeMirror((node) => box.after(node), {
    value: box.value,
    mode: box.dataset.code === "yaml" ? "yaml" : GOOGLE_SQL,
    lineNumbers: box.rows > 1,
    lineWrapping: true,
    viewportMargin: 50,
    placeholder: box.placeholder,
    screenReaderLabel: box.dataset.label ?? (box.dataset.label = box.getAttribute("aria-label")),
    autofocus: box.autofocus,
    // Tab leaves the editor, as it does any field.
    extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Space": complete },
  });
  editor.getWrapperElement().classList.toggle("tall", box.rows > 1);
  box.removeAttribute("aria-label");
  box.hidden = true;
  editor.on("focus", loadFunctions);
  editor.on("change", () => {
    markMistake(editor, {});
    box.value = editor.getValue();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  editor.on("inputRead", (_, { text, origin }) => {
    const inText = /string|comment/.test(editor.getTokenTypeAt(editor.getCursor()) ?? "");
    if (box.dataset.code === "sql" && origin === "+input" && !inText && /^[\p{L}_`]$/u.test(text.join("\n"))) complete();
  });
  box.addEventListener("replaced", () => editor.setValue(box.value));
  box.addEventListener("mistake", ({ detail }) => markMistake(editor, detail));
  // An editor that was made while hidden has not measured itself.
  new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && editor.refresh()).observe(editor.getWrapperElement());
}

htmx.onLoad((part) => all("textarea[data-code]", part).filter((box) => !box.nextElementSibling?.CodeMirror).forEach(makeEditor));
