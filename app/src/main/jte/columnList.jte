@param dev.assay.studio.web.Links links
@if(links.hasTable())<datalist id="columns" hx-get="${links.to("/columns")}" hx-trigger="load"></datalist>@endif
