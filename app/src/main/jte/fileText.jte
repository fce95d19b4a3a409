@import dev.assay.studio.web.Passwords
@param dev.assay.studio.work.TextFile file
@param String name
@param String query
@param String language
<form class="stack text" data-edit data-remember="text of ${name}" hx-post="/file/save?${query}" hx-swap="none">
  <input type="hidden" name="base" value="${file.version()}">
  <div class="field"><span>${file.name()}</span>
    <textarea name="text" rows="20" aria-label="Text of the file" data-code="${language}" data-columns="columns" data-start="${Passwords.hide(file.start())}">${"\n" + Passwords.hide(file.text())}</textarea></div>
  <div class="live" role="status" hx-post="/file/check?${query}" hx-trigger="${file.exists() ? "intersect once, " : ""}input delay:500ms from:closest form" hx-target="this" hx-swap="textContent" hx-sync="this:replace"></div>
  <p class="row">
    <button class="primary">Save the text</button>
    <button type="button" data-discard>Discard my changes</button>
    <button type="button" data-afresh>Start afresh</button>
  </p>
</form>
