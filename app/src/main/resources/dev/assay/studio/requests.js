// Every request names its tab and its task, shows its progress if it lasts, and can be cancelled.
const tab = sessionStorage.tab ?? (sessionStorage.tab = crypto.randomUUID());
const SLOW_MS = 500;
const STOPPED = { message: "The studio has stopped. Start it again with assay studio." };
const expendable = new Set();

const headersFor = (task) => ({ "HX-Request": "true", "X-Tab": tab, "X-Task": task, "X-Source": document.body.dataset.source ?? "" });
const cancel = (task) => fetch(`/task/cancel?id=${task}`, { method: "POST", keepalive: true }).catch(() => {});

/** Shows a task's stage and progress until it ends. An upload reports its own. */
function watch(task, abort) {
  const row = element("div", "task");
  const [stage, bar, stop] = [element("span", "", "Working"), element("progress", ""), element("button", "small", "Cancel")];
  const began = Date.now();
  let sending = null;
  let ended = false;
  row.append(stage, bar, stop);
  bar.setAttribute("aria-label", "Progress");
  stop.addEventListener("click", () => (sending ? abort() : cancel(task)));
  async function look() {
    const now = ended ? null : (sending ?? (await fetch(`/task?id=${task}`).then((answer) => answer.json(), () => ({}))));
    if (ended) return;
    stage.textContent = `${now.stage ?? "Working"} (${Math.round((Date.now() - began) / 1000)} s)`;
    now.share === undefined ? bar.removeAttribute("value") : (bar.value = now.share);
    if (!row.isConnected) one("#notes").prepend(row);
    setTimeout(look, SLOW_MS);
  }
  setTimeout(look, SLOW_MS);
  return {
    sent: (share) => (sending = share < 1 ? { stage: "Uploading", share } : null),
    end() {
      ended = true;
      row.remove();
    },
  };
}

/** The JSON at an address. A refusal is thrown. */
async function ask(url, { body, quiet } = {}) {
  const task = crypto.randomUUID();
  const watched = quiet ? null : watch(task);
  try {
    const answer = await fetch(url, { method: body ? "POST" : "GET", body, headers: headersFor(task) }).catch(() => Promise.reject(STOPPED));
    const json = await answer.json().catch(() => Promise.reject(STOPPED));
    return answer.ok ? json : Promise.reject(json);
  } finally {
    watched?.end();
  }
}

// One edit at a time: from when it is sent until the page shows the file's new version.
const isSaving = () => document.body.classList.contains("saving");
const setSaving = (on) => document.body.classList.toggle("saving", on);

/** Nothing is run while the page shows other values than those that it would take. */
const parameterValues = (which) => all("#parameters :is([name=value], [name=run-date])").map((input) => input[which]).filter(Boolean).join("\n");
const usedParameters = parameterValues("defaultValue");
const hasUnusedParameters = () => parameterValues("value") !== usedParameters;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, headersFor(crypto.randomUUID()));
  if (detail.verb !== "post") return;
  detail.parameters.version = one("#version")?.value ?? "";
  if (detail.elt.dataset.confirmed) detail.parameters.confirmed = detail.elt.dataset.confirmed;
  delete detail.elt.dataset.confirmed;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, xhr, requestConfig } = event.detail;
  const edits = "edit" in elt.dataset;
  if (edits && isSaving()) return event.preventDefault();
  if (elt.matches("[data-clears]") && hasUnusedParameters()) {
    toast("Press “Use these values” first, or put the parameters back as they were.", true);
    return event.preventDefault();
  }
  if (elt.id === "when" && one("#destination[data-dirty]")) {
    toast("Save the destination first: a schedule writes to the one that is saved.", true);
    return event.preventDefault();
  }
  if (edits) setSaving(true);
  if (elt.dataset.clears) {
    one(elt.dataset.clears).replaceChildren();
    elt.dataset.ran = "";
  }
  const task = requestConfig.headers["X-Task"];
  const watched = watch(task, () => {
    xhr.abort();
    setTimeout(() => toast("Cancelled. Nothing was copied."));
  });
  if (elt.id === "drop") xhr.upload.addEventListener("progress", ({ loaded, total }) => watched.sent(loaded / total));
  if ("cancels" in elt.dataset) expendable.add(task);
  xhr.addEventListener("abort", () => expendable.has(task) && cancel(task));
  xhr.addEventListener("loadend", () => {
    watched.end();
    // Or choosing the same file again would be no change.
    if (elt.id === "drop") elt.reset();
    expendable.delete(task);
    const leaves = xhr.getResponseHeader("HX-Refresh") || xhr.getResponseHeader("HX-Redirect");
    const refreshes = xhr.getResponseHeader("HX-Trigger") === "file-changed" && one("#version");
    if (edits && !leaves && !refreshes) setSaving(false);
    if (xhr.status >= 200 && xhr.status < 300) succeeded(elt, xhr, leaves);
    else if (xhr.status) refused(elt, refusalIn(xhr), requestConfig.triggeringEvent?.submitter);
  });
});

function refusalIn(xhr) {
  try {
    return JSON.parse(xhr.responseText);
  } catch {
    return { message: xhr.responseText };
  }
}

function succeeded(source, xhr, leaves) {
  const said = decodeURIComponent(xhr.getResponseHeader("X-Said") ?? "");
  if (said && leaves) sessionStorage.said = said;
  else if (said) toast(said);
  if (source.matches("form[data-edit]")) saved(source);
  if (source.matches(".live")) markInEditor(source.closest("form"), {});
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.matches("#steps, #rules, #schedule") && detail.xhr.status) setSaving(false);
});
document.addEventListener("htmx:sendError", () => toast(STOPPED.message, true));
addEventListener("pagehide", () => expendable.forEach(cancel));

// What the last page had no time to say.
toast(sessionStorage.said ?? "");
delete sessionStorage.said;
