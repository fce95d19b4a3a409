// The Prepare page: the grid, and what selecting, previewing and editing in it ask of the server.
const open = one("#prepare").dataset.open;
const address = (path, fields) => `/prepare/${path}?${new URLSearchParams({ open, ...fields })}`;
const state = { view: "data", edits: {}, loads: 0, layout: "", columns: [], panelInUse: false };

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

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text ?? "" });
}

function fillHeader(button, column) {
  const bars = element("span", "bars");
  for (const count of column.bars) {
    bars.appendChild(element("i", "")).style.height = `${Math.ceil((100 * count) / Math.max(...column.bars))}%`;
  }
  const missing = column.missing ? `, ${Math.ceil(column.missing * 100)}% NULL` : "";
  button.replaceChildren(element("b", "", column.name), element("small", "", column.type + missing), bars);
  button.setAttribute("aria-label", `Column ${column.name}`);
  button.setAttribute("aria-pressed", column.name === one("#column").value);
  button.dataset.column = column.name;
  return button;
}

function formatCell(cell, { position }) {
  const old = cell.getData().before?.[position];
  cell.getElement().classList.toggle("changed", old !== undefined);
  cell.getElement().title = old ? `Was: ${old}` : "";
  return cell.getValue() === null ? element("span", "null", "NULL") : document.createTextNode(cell.getValue());
}

function definition(column, index) {
  return {
    field: `c${column.position}`,
    width: Math.min(300, Math.max(124, column.characters * 7.6 + 22)),
    hozAlign: column.number ? "right" : "left",
    titleFormatter: () => fillHeader(element("button", "bare head"), state.columns[index]),
    formatter: formatCell,
    formatterParams: { position: column.position },
    editor: "input",
    editable: () => one("#back").hidden,
    cellEdited: (cell) => edited(cell, column.name),
  };
}

/** Shows the sample after the last step, after a saved one, or after one that is being tried. */
async function load(fields = new URLSearchParams()) {
  const turn = ++state.loads;
  const answer = await fetch(address("grid"), { method: "POST", body: fields, headers: { "HX-Request": "true" } });
  const sample = await (answer.ok ? answer.json() : answer.text());
  await built;
  if (turn !== state.loads) return;
  if (!answer.ok) return showProblem(sample, fields.size ? null : one("#shown"));

  const layout = JSON.stringify(sample.columns.map((column) => [column.name, column.position, column.number]));
  const holder = one(".tabulator-tableholder");
  const left = holder.scrollLeft;
  state.columns = sample.columns;
  state.edits = {};
  if (layout !== state.layout) {
    grid.clearData();
    grid.setColumns([{ field: "row", width: 52, hozAlign: "right", cssClass: "ordinal" }, ...sample.columns.map(definition)]);
    state.layout = layout;
  }
  document.querySelectorAll(".head").forEach((button, index) => fillHeader(button, sample.columns[index]));
  await grid.replaceData(
    sample.rows.map(({ cells, row, before }, id) => {
      const data = { id, row, before: fields.size ? before : undefined };
      cells.forEach((cell, position) => (data[`c${position}`] = cell));
      return data;
    }),
  );
  holder.scrollLeft = left;
  const changed = sample.columns.find((column) => column.changed);
  if (changed) grid.scrollToColumn(`c${changed.position}`, "middle", false).catch(() => {});

  const tried = fields.has("verb") || fields.has("step");
  one("#shown").textContent = fields.size ? `${tried ? "Preview, not applied" : sample.title}. ${sample.effect}.` : sample.step ? `After step ${sample.step}` : "The source";
  one("#size").textContent = sample.size;
  one("#back").hidden = !fields.size;
}

/** Fills a part of the page. A request that a newer one replaces is no error. */
function fill(part, verb, url, values) {
  htmx.ajax(verb, url, { source: part, target: part, values }).catch(() => {});
}

function suggest() {
  one("#panel").replaceChildren(element("p", "waiting", "Looking for suggestions"));
  fill("#panel", "GET", address("suggestions", { column: one("#column").value }));
}

function select(name) {
  if (name !== one("#column").value) state.edits = {};
  one("#column").value = name;
  for (const head of document.querySelectorAll(".head")) head.setAttribute("aria-pressed", head.dataset.column === name);
}

function edited(cell, column) {
  select(column);
  cell.getElement().classList.add("edited");
  state.edits[cell.getData().id] = cell.getValue() ?? "";
  fill("#panel", "POST", address("implied"), { column, edits: JSON.stringify(state.edits) });
}

function show(view) {
  state.view = view;
  for (const tab of document.querySelectorAll("[data-view]")) tab.setAttribute("aria-pressed", tab.dataset.view === view);
  one("#grid").hidden = view !== "data";
  one("#view").hidden = view === "data";
  if (view !== "data") fill("#view", "GET", address("view", { view }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const data = button?.dataset ?? {};
  if (data.column !== undefined) {
    select(data.column === one("#column").value ? "" : data.column);
    suggest();
  } else if (data.view) {
    const wasHidden = one("#grid").hidden;
    show(data.view);
    if (wasHidden && data.view === "data") grid.redraw(true);
  } else if (data.inspect || "preview" in data || button?.id === "back") {
    show("data");
    load(new URLSearchParams(data.inspect ? { number: data.inspect } : button.form ? new FormData(button.form) : {}));
  }
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea");
  if (event.key === "Enter" && event.target.matches(".tabulator-cell")) event.target.dispatchEvent(new MouseEvent("dblclick", { bubbles: true }));
  if (!typing && event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) one(event.shiftKey ? "#redo" : "#undo").click();
});

// Each edit names the text that this page shows, so that it never overwrites another's.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") detail.parameters.version = one("#version")?.value ?? "";
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target.id === "panel") state.panelInUse = true;
});

/** The grid comes first, and suggestions follow unless the user has asked for something else by then. */
async function refresh() {
  state.panelInUse = false;
  one("#panel").replaceChildren();
  show(state.view);
  await load();
  if (!state.columns.some((column) => column.name === one("#column").value)) select("");
  if (!state.panelInUse) suggest();
}

document.addEventListener("recipe-changed", refresh);
refresh();
