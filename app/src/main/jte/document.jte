@import dev.assay.report.Block
@import dev.assay.report.TableColumn
@param dev.assay.report.Document document
@for(var block : document.blocks())
  @if(block instanceof Block.Heading heading)
    @if(heading.level() == 1)
      <h1>@template.text(heading.text())</h1>
    @else
      <h2>@template.text(heading.text())</h2>
    @endif
  @elseif(block instanceof Block.Paragraph paragraph)
    <p>@template.text(paragraph.text())</p>
  @elseif(block instanceof Block.Items items)
    <ul class="items">
      @for(var item : items.items())
        <li class="mark-${item.tone().name().toLowerCase(java.util.Locale.ROOT)}"><span>@template.text(item.text())</span></li>
      @endfor
    </ul>
  @elseif(block instanceof Block.Facts facts)
    <dl class="facts">
      @for(var fact : facts.facts())
        <dt>${fact.label()}</dt><dd>@template.text(fact.value())</dd>
      @endfor
    </dl>
  @elseif(block instanceof Block.Table table)
    !{var fits = table.columns().stream().map(column -> column.fit().name().toLowerCase(java.util.Locale.ROOT)).toList();}
    <div class="scroll"><table>
      <thead><tr>
        @for(int i = 0; i < fits.size(); i++)<th class="${fits.get(i)}">${table.columns().get(i).title()}</th>@endfor
      </tr></thead>
      <tbody>
      @for(var row : table.rows())
        <tr>@for(int i = 0; i < fits.size(); i++)<td class="${fits.get(i)}">@template.text(row.get(i))</td>@endfor</tr>
      @endfor
      </tbody>
    </table></div>
  @elseif(block instanceof Block.Code code)
    <pre tabindex="0">${code.text()}</pre>
  @endif
@endfor
