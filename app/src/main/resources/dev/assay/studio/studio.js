// What every page needs: the dialog, the toast, a few buttons, and word of a changed file.
// Text from data is set only as text.
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const dialog = one("#dialog");

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text ?? "" });
}

/** A path, with what the page has open and these fields. */
function address(path, fields = {}) {
  const query = new URLSearchParams(document.body.dataset.open);
  for (const [name, value] of Object.entries(fields)) query.set(name, value);
  return `${path}?${query}`;
}

function toast(message, isProblem) {
  one("#toast span").textContent = message;
  one("#toast").className = isProblem ? "failed" : "";
  one("#toast").hidden = !message;
}

// All outside an open dialog is inert, so the toast and the progress bars move into it.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id === "status") detail.target.scrollIntoView({ block: "nearest" });
  if (detail.target.id === "dialog-body" && !dialog.open) {
    dialog.append(one("#notes"));
    dialog.showModal();
  }
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  document.body.append(one("#notes"));
  one("#dialog-body").replaceChildren();
});
dialog.addEventListener("cancel", (event) => {
  if (!one("[data-dirty]", dialog)) return;
  event.preventDefault();
  toast("What you typed is not saved. Press Close to discard it.");
});

// The second click of a double one would meet whatever the first has put in its place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button:not(.paged button)")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

document.addEventListener("click", async ({ target, detail }) => {
  if (target === dialog && detail === 1 && !one("#dialog-body form")) dialog.close();
  const button = target.closest("button");
  if (!button) return;
  toast("");
  if (button.dataset.toggle) {
    const part = one(button.dataset.toggle);
    part.hidden = !part.hidden;
    button.setAttribute("aria-expanded", !part.hidden);
    htmx.trigger(part, "shown");
    one("input:not([type=hidden])", part)?.focus();
  } else if (button.dataset.copy) {
    await navigator.clipboard.writeText(one(button.dataset.copy).textContent);
    button.textContent = "Copied";
  } else if (button.dataset.view === "yaml" && one("details#yaml")) {
    one("#yaml").open = true;
    one("#yaml").scrollIntoView();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.closest("form")?.requestSubmit();
});

// A file of the project lights up those that it follows.
for (const name of ["mouseover", "focusin"]) {
  one("#project")?.addEventListener(name, ({ target }) => {
    const after = JSON.parse(target.closest(".node")?.dataset.after ?? "[]");
    for (const node of all(".node")) node.classList.toggle("before", after.includes(node.dataset.file));
  });
}

const changed = one("#changed");

async function lookForChanges() {
  const shown = one("#version");
  if (document.hidden || isSaving() || (!changed.hidden && changed.dataset.reloads === "true")) return;
  const fields = shown ? { file: shown.dataset.file, version: shown.value } : {};
  if (shown && one("[data-refreshes]")) fields.shows = "figures";
  const news = await ask(address("/changes", fields), { quiet: true }).catch(() => null);
  if (!news || isSaving() || shown !== one("#version")) return;
  changed.hidden = !news.said;
  changed.firstChild.textContent = news.said ?? "";
  changed.dataset.reloads = news.reload || !one("[data-refreshes]");
}

one("button", changed).addEventListener("click", () => {
  if (changed.dataset.reloads === "true") return location.reload();
  changed.hidden = true;
  htmx.trigger(document.body, "file-changed");
});

if (document.body.dataset.source) {
  setInterval(lookForChanges, 2000);
  addEventListener("focus", lookForChanges);
}
