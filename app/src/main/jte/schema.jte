@param dev.assay.studio.web.Links links
@param dev.assay.recipe.Preview preview
<table>
  <thead><tr><th>Column</th><th>Type</th><th>New name</th><th></th></tr></thead>
  <tbody>
  @for(var column : preview.schema().columns())
    <tr>
      <td>${column.name()}</td>
      <td><span class="tag">${column.type().toString()}</span></td>
      <td>
        <form class="row" data-edit hx-post="${links.to("/steps/save", "suggested", "rename", "column", column.name())}" hx-swap="none">
          <input name="name" aria-label="New name of ${column.name()}" required>
          <button class="small" aria-label="Rename ${column.name()}">Rename</button>
        </form>
      </td>
      <td><button class="small" aria-label="Drop ${column.name()}" data-edit hx-post="${links.to("/steps/save", "suggested", "drop", "column", column.name())}">Drop</button></td>
    </tr>
  @endfor
  </tbody>
</table>
