@import java.util.List
@param String title
@param dev.assay.studio.web.Links links
@param gg.jte.Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"allowEval": false, "includeIndicatorStyles": false, "historyEnabled": false, "attributesToSettle": [], "defaultSettleDelay": 0}'>
  <title>${title} · Assay</title>
  <link rel="icon" href="/assets/icon.svg">
  @if(title.equals("Prepare"))
    <link rel="stylesheet" href="/assets/tabulator.css">
  @endif
  <link rel="stylesheet" href="/assets/report.css">
  <link rel="stylesheet" href="/assets/studio.css">
  <script src="/assets/htmx.js" defer></script>
  <script src="/assets/studio.js" defer></script>
  @if(title.equals("Prepare"))
    <script src="/assets/tabulator.js" defer></script>
    <script src="/assets/grid.js" defer></script>
  @endif
</head>
<body hx-swap="innerHTML">
<nav aria-label="Pages">
  <b><img src="/assets/icon.svg" alt="" width="20" height="20"> Assay</b>
  @for(var page : List.of("Open", "Profile", "Verdict", "Prepare", "Run", "Query", "History"))
    !{var path = page.equals("Open") ? "/" : "/" + page.toLowerCase(java.util.Locale.ROOT);}
    @if(links.hasTable() || List.of("Open", "Query", "History").contains(page))
      <a href="${links.to(path)}" aria-current="${page.equals(title) ? "page" : null}">${page}</a>
    @endif
  @endfor
  <span class="muted">${links.open()}</span>
</nav>
<div id="toast" role="alert" hidden><span></span><button class="small" data-dismiss>Dismiss</button></div>
${content}
<dialog id="dialog" aria-label="Details">
  <form method="dialog"><button class="small">Close</button></form>
  <div id="dialog-body"></div>
</dialog>
</body>
</html>
