@param String address
@param dev.assay.studio.form.ItemForm form
@param java.util.List<String> columns
@param boolean unasked
<h2>${form.title()}</h2>
<form class="rule" data-edit hx-post="/rules/save${address}" hx-swap="none">
  <div class="fields">@template.fields(form = form, list = "rule-columns")</div>
  <datalist id="rule-columns">@template.columns(columns)</datalist>
  @template.liveCount(address = "/rules/count" + address, unasked = unasked, first = form.item().isEmpty() ? "" : "load, ")
  <p><button class="primary">Save</button></p>
</form>
