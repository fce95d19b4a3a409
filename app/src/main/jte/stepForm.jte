@param dev.assay.studio.web.Links links
@param dev.assay.studio.form.ItemForm form
@param java.util.List<String> columns
@param int number
@param String was
<form class="card stack editor" data-edit hx-post="${links.to("/steps/save")}" hx-swap="none">
  <h3>@if(number > 0)Step <span data-number>${number}</span>: @endif${form.title()}</h3>
  @if(number > 0)<input type="hidden" name="number" value="${number}"><input type="hidden" name="was" value="${was}">@endif
  @template.fields(form = form, list = "step-columns")
  <datalist id="step-columns">@template.columns(columns)</datalist>
  <div class="live" role="status" hx-post="${links.to("/steps/check")}" hx-trigger="input delay:250ms from:closest form" hx-target="this" hx-swap="textContent" hx-sync="this:replace"></div>
  <p class="row">
    <button type="button" class="small" data-preview>Preview</button>
    <button class="small primary">Apply</button>
    <button type="button" class="small" data-close>Cancel</button>
  </p>
</form>
