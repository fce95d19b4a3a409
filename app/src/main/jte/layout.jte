@import java.util.List
@param String title
@param dev.assay.studio.page.PageHead head
@param List<String> scripts = java.util.List.of()
@param boolean wantsParameter = false
@param gg.jte.Content content
!{var links = head.links(); boolean parameters = wantsParameter || head.showsParameters();}
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"allowEval": false, "includeIndicatorStyles": false, "historyEnabled": false, "attributesToSettle": [], "defaultSettleDelay": 0}'>
  <title>${title} · Assay</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/studio.css">
  <script src="/assets/studio.js" defer></script>
  @for(var script : scripts)<script src="/assets/${script}.js" defer></script>@endfor
</head>
<body hx-swap="innerHTML" data-open="${links.to("")}" data-source="${head.stamp()}">
<nav aria-label="Pages">
  <b><img src="/assets/icon.svg" alt="" width="20" height="20"> Assay</b>
  @for(var page : List.of("Open", "Profile", "Verdict", "Prepare", "Run", "Query", "History", "Project"))
    @if(links.hasTable() || List.of("Open", "Query", "History", "Project").contains(page))
      <a href="${links.to(page.equals("Open") ? "/" : "/" + page.toLowerCase(java.util.Locale.ROOT))}" aria-current="${page.equals(title) ? "page" : null}">${page}</a>
    @endif
  @endfor
  <span class="muted">${links.open()}</span>
  <button class="small" data-toggle="#parameters" aria-expanded="${String.valueOf(parameters)}">Parameters</button>
</nav>
@template.parameters(head, parameters)
<p id="changed" class="banner" role="status" hidden><span></span> <button class="small">Show the change</button></p>
@if(!head.stamp().isEmpty())
  <div id="banners" hx-get="${links.to("/banners")}" hx-trigger="file-changed from:body" hx-sync="this:replace" hx-disinherit="*" data-errors="#banners">
    @template.banners(banners = head.banners(), links = links)
  </div>
@endif
${content}
<div id="notes">
  <div id="toast" role="alert" hidden><span></span><button class="small" data-dismiss>Dismiss</button></div>
</div>
<dialog id="dialog" aria-label="Details">
  <form method="dialog"><button class="small">Close</button></form>
  <div id="dialog-body"></div>
</dialog>
<datalist id="types">
  @for(var type : List.of("STRING", "INT64", "NUMERIC", "FLOAT64", "BOOL", "DATE", "DATETIME", "TIMESTAMP", "TIME"))<option value="${type}"></option>@endfor
</datalist>
</body>
</html>
