// Forms: where a refusal is shown, lines that come and go, and text that outlives a reload.
function problem(message) {
  const words = element("span", "problem", message);
  words.setAttribute("role", "alert");
  return words;
}

const inputOf = (form, refusal) => all("input, textarea, select", form).filter((input) => input.name === refusal.field)[refusal.input];

/** Tells the code editors where a mistake is, or that there is none. */
function markInEditor(form, refusal) {
  if (!form) return;
  const input = inputOf(form, refusal);
  for (const box of all("textarea", form)) box.dispatchEvent(new CustomEvent("mistake", { detail: box === input ? refusal : {} }));
}

/** A live check has its own place, so that a late one cannot overwrite a refusal. */
function refused(source, refusal, submitter) {
  // An edit that was not saved must be told of, even if its form has gone.
  if (!source.isConnected) return "edit" in source.dataset && toast(refusal.message, true);
  const form = source.closest("form");
  // Once the text has been run, a check of it would meet what the run has made.
  if (source.matches(".live") && "ran" in form.dataset) return source.replaceChildren();
  markInEditor(form, refusal);
  if (source.matches("[data-clears]:not([data-edit])") && refusal.notices?.length && !refusal.answer) {
    const list = element("ul", "items notices");
    list.append(...refusal.notices.map((notice) => element("li", "mark-warning", notice)));
    one(source.dataset.clears).replaceChildren(element("p", "", "Before it stopped:"), list);
  }
  if (source.matches(".live")) return source.replaceChildren(problem(refusal.message));
  if (source.dataset.errors) return one(source.dataset.errors).replaceChildren(problem(refusal.message));
  if (!form) return toast(refusal.message, true);

  one(".refusal", form)?.remove();
  const note = element("p", "refusal");
  note.append(problem(refusal.message));
  if (refusal.answer) {
    const yes = Object.assign(element("button", "small", refusal.answer), { type: "button" });
    yes.addEventListener("click", () => {
      form.dataset.confirmed = refusal.question;
      note.remove();
      submitter ? submitter.click() : form.requestSubmit();
    });
    note.append(" ", yes);
  }
  const field = inputOf(form, refusal)?.closest(".field");
  // Inside a label, it would become part of the field's name.
  field?.matches("label") ? field.after(note) : (field ?? form).append(note);
  note.scrollIntoView({ block: "nearest" });
}

function forget(form) {
  delete form.dataset.dirty;
  if (form.dataset.remember) sessionStorage.removeItem(form.dataset.remember);
}

function saved(form) {
  forget(form);
  one(".refusal", form)?.remove();
  if (dialog.contains(form)) dialog.close();
  if (form.matches(".editor")) form.remove();
}

/** Shows the fields that belong to the chosen write mode, or that the file has with it. The others are not sent. */
function showForMode(form) {
  const mode = form.elements["item.destination.mode"]?.value;
  const modes = /#|:\/\//.test(form.elements["item.destination.table"]?.value) ? [mode, `${mode}-stored`] : [mode];
  form.dataset.firstMode ??= mode;
  for (const field of all("[data-modes]", form)) {
    const written = "written" in field.dataset && mode === form.dataset.firstMode;
    field.hidden = Boolean(field.dataset.modes) && !field.dataset.modes.split(" ").some((each) => modes.includes(each)) && !written;
    for (const input of all("input, select", field)) input.disabled = field.hidden;
  }
}

// Only code is remembered, so the browser asks before anything else that was typed is lost.
addEventListener("beforeunload", (event) => {
  const stays = isSaving() || document.activeElement.matches("[data-download]");
  if (!stays && one("[data-edit][data-dirty]:not([data-remember])")) event.preventDefault();
});

const remembered = (form) => all("textarea[name], [name=base]", form);

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form");
  if (!form || !target.name) return;
  form.dataset.dirty = "";
  delete form.dataset.ran;
  one(".refusal", form)?.remove();
  showForMode(form);
  if (form.dataset.remember) sessionStorage.setItem(form.dataset.remember, JSON.stringify(remembered(form).map((input) => input.value)));
});
document.addEventListener("submit", ({ target }) => one(".refusal", target)?.remove(), true);

function prepareForms(part) {
  for (const form of part.matches("form") ? [part] : all("form", part)) {
    showForMode(form);
    const kept = form.dataset.remember && sessionStorage.getItem(form.dataset.remember);
    if (!kept) continue;
    JSON.parse(kept).forEach((value, index) => (remembered(form)[index].value = value));
    form.dataset.dirty = "";
    if (form.closest("details")) form.closest("details").open = true;
  }
}
// The page's own forms get their text back before anything is asked about it.
prepareForms(document.body);
htmx.onLoad(prepareForms);

// Text that has not been saved is never replaced.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "text" && one("[data-dirty]", detail.target)) detail.shouldSwap = false;
});

function setValue(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("replaced"));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function addLine(field) {
  const last = all(".cells", field).at(-1);
  const line = last.cloneNode(true);
  for (const editor of all(".CodeMirror", line)) editor.remove();
  for (const input of all("input, textarea", line)) input.value = "";
  last.after(line);
  htmx.trigger(line, "htmx:load", { elt: line });
  one("input, .CodeMirror textarea", line)?.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("form button[type=button]");
  if (!button) return;
  const { form, dataset } = button;
  if ("add" in dataset) {
    addLine(button.closest(".field"));
  } else if ("remove" in dataset) {
    const line = button.closest(".cells");
    for (const input of all("[name]", line)) setValue(input, "");
    if (all(".cells", line.parentNode).length > 1) line.remove();
  } else if ("fill" in dataset) {
    setValue(form.elements[dataset.fill], button.value);
  } else if ("count" in dataset) {
    htmx.trigger(one(".live", form), "count");
  } else if ("close" in dataset) {
    form.remove();
  } else if ("afresh" in dataset) {
    setValue(form.elements.text, form.elements.text.dataset.start);
  } else if ("discard" in dataset) {
    forget(form);
    htmx.trigger(one("#text"), "discard");
  }
});
