@param dev.assay.report.Text text
@for(var span : text.spans())<span class="${span.tone().name().toLowerCase(java.util.Locale.ROOT)}">${span.text()}</span>@endfor
