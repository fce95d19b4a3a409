@param java.util.List<String> columns
@for(var name : columns)<option value="${name}" data-sql="${dev.assay.interactive.Expressions.column(name)}"></option>@endfor
