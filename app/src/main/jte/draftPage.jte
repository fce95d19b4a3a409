@import dev.assay.studio.form.CheckForms
@import dev.assay.studio.form.ItemForm
@param dev.assay.studio.page.PageHead head
@param java.util.Optional<String> redoable
@template.layout(title = "Verdict", head = head, scripts = java.util.List.of("editor"), content = @`
  <main class="page">
    <h1>What is the table for?</h1>
    <p>A table is fit or not for one purpose. Assay drafts the rules from what it holds today, and you can change them. If you answer for a figure, say which.</p>
    <input type="hidden" id="version" value="new" data-file="checks">
    <form class="card stack narrow" data-edit hx-post="${head.links().to("/verdict/draft")}" hx-swap="none">
      @template.fields(form = ItemForm.blank(CheckForms.DRAFT, "draft", java.util.Map.of()))
      <p><button class="primary">Draft the checks</button></p>
    </form>
    @if(redoable.isPresent())
      <p><button id="redo" class="small" data-edit hx-post="${head.links().to("/file/redo", "file", "checks")}">Redo: ${redoable.get()}</button></p>
    @endif
    @template.columnList(head.links())
  </main>
`)
