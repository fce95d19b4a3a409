@param dev.assay.engine.Rows rows
<div class="scroll rows" tabindex="0"><table>
  <thead><tr>
    @for(var column : rows.schema().columns())<th class="${column.type().isNumber() ? "number" : null}">${column.name()}</th>@endfor
  </tr></thead>
  <tbody>
  @for(var row : rows)
    <tr>
      @for(var value : row.values())
        !{var text = value == null ? "NULL" : dev.assay.sql.type.Values.shown(value);}
        <td class="${value == null ? "null" : value instanceof Number ? "number" : text.length() > 60 ? "long" : null}">${text}</td>
      @endfor
    </tr>
  @endfor
  </tbody>
</table></div>
