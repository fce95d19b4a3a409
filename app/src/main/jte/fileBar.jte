@param dev.assay.studio.page.FileBar bar
@param dev.assay.studio.web.Links links
@param String title
@param String problem
<input type="hidden" id="version" value="${bar.file().version()}" data-file="${bar.role()}">
<header class="row file">
  <h2>${title}</h2>
  <small>${bar.file().exists() ? "Saved in" : "Each is saved at once to"} ${bar.file().name()}</small>
  <button id="undo" class="small" data-edit hx-post="${links.to("/file/undo", "file", bar.role())}" title="${bar.undoable().map(deed -> "Undo: " + deed).orElse(null)}" disabled="${bar.undoable().isEmpty()}">Undo</button>
  <button id="redo" class="small" data-edit hx-post="${links.to("/file/redo", "file", bar.role())}" title="${bar.redoable().map(deed -> "Redo: " + deed).orElse(null)}" disabled="${bar.redoable().isEmpty()}">Redo</button>
</header>
@if(!problem.isEmpty())
  <p><span class="problem">${problem}</span> <button class="small" data-view="yaml">Repair the text</button></p>
@endif
