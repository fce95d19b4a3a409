@import dev.assay.studio.web.Links
@param String database
@param dev.assay.query.TableList tables
<h1>${database}</h1>
<div class="card scroll"><table>
  @for(var table : tables.relations())
    <tr><td><a href="${Links.opening(database + "#" + table.name()).firstPage()}">${table.name()}</a></td><td class="muted">${table.kind()}</td></tr>
  @else
    <tr><td class="muted">This database has no tables.</td></tr>
  @endfor
</table></div>
