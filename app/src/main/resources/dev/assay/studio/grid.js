// The Prepare page: the grid, and what selecting, previewing and editing in it ask of the server.
const state = { view: "data", loads: 0, layout: "", columns: [], panelInUse: false, previewing: false };

/** What was typed into cells: by column, the texts by row, and whether a step gives them. */
const examples = new Map();

const grid = new Tabulator("#grid", {
  height: "100%",
  rowHeight: 27,
  renderHorizontal: "virtual",
  editTriggerEvent: "dblclick",
  placeholder: "No rows",
  columnDefaults: { headerSort: false },
});
const built = new Promise((done) => grid.on("tableBuilt", done));

// Tabbing to a heading scrolls the header alone, so the cells follow it.
built.then(() => {
  const header = one(".tabulator-header-contents");
  header.addEventListener("focusin", () => requestAnimationFrame(() => (one(".tabulator-tableholder").scrollLeft = header.scrollLeft)));
});

function fillHeader(button, column) {
  const bars = element("span", "bars");
  for (const count of column.bars) {
    bars.appendChild(element("i", "")).style.height = `${Math.ceil((100 * count) / Math.max(...column.bars))}%`;
  }
  const missing = column.missing ? `, ${column.missing} NULL` : "";
  button.replaceChildren(element("b", "", column.name), element("small", "", column.type + missing), bars);
  button.setAttribute("aria-label", `Column ${column.name}`);
  button.setAttribute("aria-pressed", column.name === one("#column").value);
  button.dataset.column = column.name;
  return button;
}

function formatCell(cell, { position, name }) {
  const old = cell.getData().before?.[position];
  const typed = !state.previewing && examples.get(name)?.fits ? examples.get(name).cells[cell.getData().id] : undefined;
  const value = typed ?? cell.getValue();
  cell.getElement().classList.toggle("changed", old !== undefined);
  cell.getElement().classList.toggle("edited", typed !== undefined);
  cell.getElement().title = old ? `Was: ${old}` : value?.length > 12 ? value : "";
  // A row has room for one line, and the others must not go unseen.
  return value === null ? element("span", "null", "NULL") : document.createTextNode(value.replace(/\r\n?|\n/g, "↵"));
}

function definition(column, index) {
  return {
    field: `c${column.position}`,
    width: Math.min(300, Math.max(124, column.characters * 7.6 + 22, column.missing ? column.type.length * 8 + 96 : 0)),
    hozAlign: column.number ? "right" : "left",
    titleFormatter: () => fillHeader(element("button", "bare head"), state.columns[index]),
    formatter: formatCell,
    formatterParams: { position: column.position, name: column.name },
    editor: "input",
    editable: () => !state.previewing,
    cellEdited: (cell) => edited(cell, column.name),
  };
}

async function fillGrid(sample) {
  const layout = JSON.stringify(sample.columns.map((column) => [column.name, column.position, column.type, Boolean(column.missing)]));
  const holder = one(".tabulator-tableholder");
  const left = holder.scrollLeft;
  state.columns = sample.columns;
  if (layout !== state.layout) {
    grid.clearData();
    grid.setColumns([{ field: "row", width: 52, hozAlign: "right", cssClass: "ordinal" }, ...sample.columns.map(definition)]);
    one("#columns").replaceChildren(...sample.columns.map(({ name }) => new Option("", name)));
    state.layout = layout;
  }
  all(".head").forEach((button, index) => fillHeader(button, sample.columns[index]));
  await grid.replaceData(
    sample.rows.map(({ cells, row, before }, id) => {
      const data = { id, row, before: state.previewing ? before : undefined };
      cells.forEach((cell, position) => (data[`c${position}`] = cell));
      return data;
    }),
  );
  holder.scrollLeft = left;
  const changed = sample.columns.find((column) => column.changed);
  if (changed) grid.scrollToColumn(`c${changed.position}`, "middle", false).catch(() => {});
}

function warn(problem, notices = []) {
  const failures = problem ? [element("li", "mark-bad problem", problem)] : [];
  one("#warnings").replaceChildren(...failures, ...notices.map((notice) => element("li", "mark-warning", notice)));
}

/** Shows the sample after the last step, after a saved one, or after the one in a form. */
async function load({ number, form } = {}) {
  const turn = ++state.loads;
  const asked = form ? ask(address("/steps/preview"), { body: fieldsOf(form) }) : ask(address("/prepare/grid", number ? { number } : {}));
  const sample = await asked.catch((refusal) => ({ refusal }));
  await built;
  if (turn !== state.loads) return;
  if (sample.refusal && form) return refused(form, sample.refusal);
  if (sample.refusal) {
    grid.clearData();
    one("#shown").textContent = "Nothing can be shown.";
    one("#size").textContent = one("#caveat").textContent = "";
    return warn(sample.refusal.message);
  }
  state.previewing = Boolean(number || form);
  if (!form) warn(sample.problem && `Step ${sample.step + 1} fails: ${sample.problem}`, sample.notices);
  await fillGrid(sample);
  const result = sample.step ? `After step ${sample.step}` : "The source";
  one("#shown").textContent = state.previewing ? `${form ? "Preview, not applied" : sample.title}. ${sample.effect}.` : result;
  one("#size").textContent = sample.size;
  one("#caveat").textContent = sample.caveat;
  one("#back").hidden = !state.previewing;
}

const fieldsOf = (form) => new URLSearchParams([...new FormData(form)]);

/** Fills a part of the page. A request that a newer one replaces is no error. */
function fill(part, verb, url, values) {
  return htmx.ajax(verb, url, { source: part, target: part, values }).catch(() => {});
}

function select(name) {
  one("#column").value = name;
  for (const head of all(".head")) head.setAttribute("aria-pressed", head.dataset.column === name);
}

/** Offers the steps that the selected column's examples imply, or else the usual ones. */
async function suggest() {
  const column = one("#column").value;
  const typed = examples.get(column);
  listExamples();
  one("#panel").replaceChildren(element("p", "waiting", "Looking for suggestions"));
  if (!typed) return fill("#panel", "GET", address("/suggest/column", { column }));
  await fill("#panel", "POST", address("/suggest/implied"), { column, edits: JSON.stringify(typed.cells) });
  if (column !== one("#column").value || one("#panel .waiting")) return;
  typed.fits = Boolean(one("#panel .suggestion"));
  redrawRows(Object.keys(typed.cells));
}

function redrawRows(ids) {
  for (const id of ids) {
    const row = grid.getRow(Number(id));
    if (row && !one("input", row.getElement())) row.reformat();
  }
}

function listExamples() {
  const column = one("#column").value;
  const cells = examples.get(column)?.cells ?? {};
  const buttons = Object.entries(cells).map(([id, text]) => {
    const button = element("button", "small", `Row ${grid.getRow(Number(id)).getData?.().row ?? Number(id) + 1}: ${text} ✕`);
    button.title = "Forget this example";
    button.addEventListener("click", () => {
      delete cells[id];
      if (!Object.keys(cells).length) examples.delete(column);
      redrawRows([id]);
      suggest();
    });
    return button;
  });
  one("#examples").replaceChildren(...buttons);
}

function edited(cell, column) {
  const { id } = cell.getData();
  // The editor cannot hold a line break or NULL, so leaving it untouched is no edit.
  if (cell.getValue() === (cell.getOldValue() ?? "").replace(/[\r\n]/g, "")) return cell.restoreOldValue();
  examples.set(column, { cells: { ...examples.get(column)?.cells, [id]: cell.getValue() ?? "" }, fits: true });
  cell.restoreOldValue();
  select(column);
  suggest();
}

function show(view) {
  const wasHidden = one("#grid").hidden;
  state.view = view;
  for (const tab of all(".tabs [data-view]")) tab.setAttribute("aria-pressed", tab.dataset.view === view);
  one("#grid").hidden = view !== "data";
  one("#yaml").hidden = view !== "yaml";
  one("#view").hidden = view === "data" || view === "yaml";
  if (!one("#view").hidden) fill("#view", "GET", address(`/prepare/${view}`));
  if (wasHidden && view === "data") grid.redraw(true);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const data = button?.dataset ?? {};
  if (data.column !== undefined) {
    select(data.column === one("#column").value ? "" : data.column);
    suggest();
  } else if (data.view) {
    show(data.view);
  } else if (data.inspect || "preview" in data || button?.id === "back") {
    show("data");
    load({ number: data.inspect, form: button.form });
  }
});

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** The row and the column of the cell that has the focus. A redraw drops the focus, but not this. */
let cursor = null;
const hasLostFocus = () => cursor && document.activeElement === document.body;

/** Only the cells in view are drawn, so one that is beyond the edge is scrolled to first. */
async function focusCell(id, position) {
  const row = grid.getRow(id);
  const cell = () => row.getCell(`c${position}`).getElement();
  if (!row || position < 0 || position >= state.columns.length) return;
  const wanted = (cursor = [id, position]);
  if (!cell().isConnected) await Promise.allSettled([row.scrollTo("nearest", false), grid.scrollToColumn(`c${position}`, "middle", false)]);
  if (cursor === wanted) cell().focus();
}

const cellAtCursor = () => cursor && grid.getRow(cursor[0])?.getCell?.(`c${cursor[1]}`)?.getElement?.();

/** Gives the focus back to its cell, if that is drawn. */
function keepFocus() {
  requestAnimationFrame(() => hasLostFocus() && cellAtCursor()?.focus({ preventScroll: true }));
}

/** A scroll redraws the cells by the next frame, and would take an open editor with them. */
function editAtCursor() {
  requestAnimationFrame(() => cellAtCursor()?.dispatchEvent(new MouseEvent("dblclick", { bubbles: true })));
}

document.addEventListener("pointerdown", ({ target }) => target.closest(".tabulator-cell") || (cursor = null));
document.addEventListener("focusin", ({ target }) => {
  const cell = target.closest(".tabulator-cell:not(.ordinal)");
  const row = cell && grid.getRow(cell.parentNode);
  cursor = row ? [row.getIndex(), Number(cell.getAttribute("tabulator-field").slice(1))] : null;
});
built.then(() => new MutationObserver(keepFocus).observe(one(".tabulator-table"), { childList: true, subtree: true }));

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.matches(".tabulator-tableholder") && (key in MOVES || key === "Enter")) {
    event.preventDefault();
    return focusCell(grid.getRows("visible")[0]?.getIndex(), 0);
  }
  if (cursor && target.matches(".tabulator-cell, body") && key === "Enter") editAtCursor();
  if (cursor && (target.matches(".tabulator-cell") || hasLostFocus()) && key in MOVES) {
    event.preventDefault();
    focusCell(...cursor.map((place, axis) => place + MOVES[key][axis]));
  }
  if (!target.matches("input, textarea") && key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) one(event.shiftKey ? "#redo" : "#undo").click();
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target.id === "panel") state.panelInUse = true;
});
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.target.id !== "editor" || !one("#editor [data-dirty]")) return;
  event.preventDefault();
  one("#editor").scrollIntoView({ block: "nearest" });
  setTimeout(() => toast("Apply or cancel the step that you have begun first."));
});
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "editor") return;
  one(".offers").scrollTop = 0;
  requestAnimationFrame(() => one("#editor").contains(document.activeElement) || one("#editor .cells input, #editor .CodeMirror textarea")?.focus());
});

// An open form follows its step to another place.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const form = one("#editor form");
  if (detail.target.id !== "steps" || !form?.elements.was) return;
  const number = all("#steps li").findIndex((step) => step.dataset.identity === form.elements.was.value) + 1;
  if (number) form.elements.number.value = one("[data-number]", form).textContent = number;
});

/** The grid comes first, and suggestions follow unless the user has asked for something else by then. */
async function refresh() {
  state.panelInUse = false;
  examples.clear();
  listExamples();
  htmx.trigger(one("#counts"), "htmx:abort");
  one("#counts").replaceChildren(element("small", "waiting", "Counting on all rows"));
  one("#panel").replaceChildren();
  show(state.view);
  await load();
  if (!state.columns.some((column) => column.name === one("#column").value)) select("");
  if (!state.panelInUse && !one("#warnings .problem")) suggest();
}

// The count on all rows has met a cell that gives its column another type.
document.addEventListener("types-changed", async () => {
  show(state.view);
  await load();
  if (!one("#panel [data-dirty]")) suggest();
});
document.addEventListener("file-changed", refresh);
refresh();
