@param dev.assay.studio.web.Links links
@param dev.assay.studio.form.ItemForm form
@param java.util.List<String> columns
<form hx-post="${links.to("/reading/look")}" hx-swap="none">
  <div class="fields">@template.fields(form = form, noted = true)</div>
  <datalist id="columns">@template.columns(columns)</datalist>
  <div class="live" hx-post="${links.to("/reading/preview")}" hx-trigger="load, input delay:300ms from:closest form" hx-target="this" hx-swap="innerHTML" hx-sync="this:replace"></div>
  <p class="row"><button class="primary">Look at it this way</button> <small>This changes no file.</small></p>
</form>
