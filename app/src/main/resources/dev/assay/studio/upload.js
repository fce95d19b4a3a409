// Files and folders that are dropped on the Open page.
async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise((done) => entry.file(done)) }];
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
    const found = (await Promise.all(entries.map(filesUnder))).flat();
    for (const { file } of found) chosen.items.add(file);
    // A subfolder's name may be all that says whose rows these are, and an upload has only the file's.
    drop.elements.paths.value = JSON.stringify(found.map(({ path }) => path));
    drop.elements.files.files = chosen.files;
    drop.dispatchEvent(new Event("change"));
  });
}
