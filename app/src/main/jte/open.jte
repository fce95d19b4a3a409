@import java.net.URLEncoder
@import java.nio.charset.StandardCharsets
@param dev.assay.studio.web.Links links
@param String folder
@param java.util.List<dev.assay.studio.page.OpenRoutes.Entry> entries
@param int unlisted
@template.layout(title = "Open", head = dev.assay.studio.page.PageHead.of(links), content = @`
  <main class="page">
    <h1>Open a table</h1>
    <div class="halves">
      <form id="drop" class="card drop" hx-post="/upload" hx-encoding="multipart/form-data" hx-trigger="change" hx-swap="none">
        <label>Drop files or a folder here, or choose files <input type="file" name="files" multiple></label>
        <input name="paths" hidden>
        <small>CSV, Excel, JSON or Parquet. They are copied into the folder uploads.</small>
      </form>
      <form class="card stack" hx-post="/open" hx-swap="none">
        <label class="field">Path, pattern, table or address <input name="location" required placeholder="sales/*.csv or bq://project.dataset.table"></label>
        <p><button class="primary">Open</button></p>
      </form>
    </div>
    <h2>${folder.isEmpty() ? "In this folder" : "In " + folder}</h2>
    <div class="card scroll"><table>
      @if(!folder.isEmpty())
        <tr><td colspan="3"><a href="/?folder=${URLEncoder.encode(folder.replaceFirst("/?[^/]*$", ""), StandardCharsets.UTF_8)}">Up one folder</a></td></tr>
      @endif
      @for(var entry : entries)
        <tr>
          @if(entry.kind().equals("folder"))
            <td><a href="/?folder=${URLEncoder.encode(entry.location(), StandardCharsets.UTF_8)}">${entry.name()}/</a></td>
            <td class="muted">folder</td>
            <td class="number"><a href="${entry.address()}">Open as one table</a></td>
          @else
            <td><a href="${entry.address()}">${entry.name()}</a></td>
            <td class="muted">${entry.kind()}</td>
            <td class="number muted">${entry.size()}</td>
          @endif
        </tr>
      @else
        <tr><td class="muted">There is no table here yet. Drop one above.</td></tr>
      @endfor
    </table></div>
    @if(unlisted > 0)<p class="muted">${dev.assay.report.Figures.count(unlisted)} more are not listed. Type a path above.</p>@endif
  </main>
`)
