@param dev.assay.studio.web.Links links
@param boolean preferred
<div class="row">
  <button type="button" class="small" data-preview>Preview</button>
  <button type="button" class="small" hx-post="${links.to("/steps/form")}" hx-target="#editor" hx-swap="innerHTML">Edit</button>
  <button class="small${preferred ? " primary" : ""}">Apply</button>
</div>
