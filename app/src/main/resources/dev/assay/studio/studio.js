// What every page needs: errors, the dialog, and a few buttons. Text from data is set only as text.
const one = (selector) => document.querySelector(selector);

function showProblem(message, place) {
  if (place) {
    const words = Object.assign(document.createElement("span"), { className: "problem", textContent: message });
    words.setAttribute("role", "alert");
    place.replaceChildren(words);
  } else {
    one("#toast span").textContent = message;
    one("#toast").hidden = false;
  }
}

/** Where a request's error belongs: its own place, or its form's, or else the toast. */
function placeFor(element) {
  const owner = element.dataset.errors ? element : element.closest("form[data-errors], #status");
  return owner?.isConnected ? one(owner.dataset.errors) : null;
}

document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.elt.isConnected) showProblem(detail.xhr.responseText, placeFor(detail.elt));
});
document.addEventListener("htmx:sendError", () => showProblem("The studio has stopped. Start it again with assay studio."));
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id === "dialog-body" && !one("#dialog").open) one("#dialog").showModal();
});

document.addEventListener("click", async ({ target }) => {
  if (target.id === "dialog") target.close();
  const button = target.closest("button");
  if (!button) return;
  one("#toast").hidden = true;
  if (button.dataset.toggle) {
    const part = one(button.dataset.toggle);
    part.hidden = !part.hidden;
    button.setAttribute("aria-expanded", !part.hidden);
    part.querySelector("input").focus();
  }
  if (button.dataset.copy) {
    await navigator.clipboard.writeText(one(button.dataset.copy).textContent);
    button.textContent = "Copied";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

for (const box of document.querySelectorAll("[data-remember]")) {
  box.value = localStorage.getItem(location.href) ?? box.value;
  box.addEventListener("input", () => localStorage.setItem(location.href, box.value));
}

async function filesUnder(entry) {
  if (entry.isFile) return entry.name.startsWith(".") ? [] : [await new Promise((done) => entry.file(done))];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((done) => reader.readEntries(done))).length; ) {
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
  return files;
}

const drop = one("#drop");
for (const name of drop ? ["dragover", "dragleave", "drop"] : []) {
  document.addEventListener(name, async (event) => {
    event.preventDefault();
    drop.classList.toggle("over", name === "dragover");
    if (name !== "drop") return;
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    const chosen = new DataTransfer();
    for (const file of (await Promise.all(entries.map(filesUnder))).flat()) chosen.items.add(file);
    drop.elements.files.files = chosen.files;
    drop.dispatchEvent(new Event("change"));
  });
}
