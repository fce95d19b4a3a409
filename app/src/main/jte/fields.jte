<%-- The inputs of an item's form. Those of columns offer the datalist whose id is `list`. --%>
@import dev.assay.studio.form.Field
@param dev.assay.studio.form.ItemForm form
@param String list = "columns"
@param boolean noted = false
<input type="hidden" name="form" value="${form.id()}">
@if(form.fields().isEmpty())
  <div class="field wide"><span>No form can show all of this, so here it is in YAML. Its comments stay in the file.</span>
    <textarea name="yaml" rows="8" aria-label="YAML" data-code="yaml" data-columns="${list}">${form.yaml()}</textarea></div>
@endif
@for(var field : form.fields())
  !{var rows = form.rows(field);}
  @if(field.shape() == Field.Shape.FLAG)
    <label class="field tick" data-modes="${String.join(" ", field.modes())}" data-written="${form.has(field) ? "yes" : null}"><input type="checkbox" name="${field.inputName()}" value="true" checked="${rows.get(0).get(0).equals("true")}"> ${field.label()}</label>
  @else
    <div class="field ${field.inputs().size() > 1 || field.inputs().contains(Field.Input.SQL) ? "wide" : ""}" data-modes="${String.join(" ", field.modes())}" data-written="${form.has(field) ? "yes" : null}">
      <span>${field.label()}@if(field.repeats()) <button type="button" class="icon" data-add aria-label="Add a line">+</button>@endif</span>
      @for(var row : rows)
        <div class="cells">
          @for(int i = 0; i < row.size(); i++)
            !{var input = field.inputs().get(i); var label = field.label() + (row.size() == 1 ? "" : i == 0 ? " (left)" : " (right)");}
            @if(input == Field.Input.SQL)
              <textarea name="${field.inputName()}" rows="1" aria-label="${label}" placeholder="${field.hint()}" data-code="sql" data-columns="${list}">${row.get(i)}</textarea>
            @elseif(input == Field.Input.CHOICE)
              <select name="${field.inputName()}" aria-label="${label}">
                @for(var choice : field.choices())<option selected="${choice.equals(row.get(i))}">${choice}</option>@endfor
              </select>
            @else
              <input name="${field.inputName()}" value="${row.get(i)}" aria-label="${label}" placeholder="${field.hint()}" autocomplete="off" list="${input == Field.Input.COLUMN ? list : input == Field.Input.TYPE ? "types" : null}">
            @endif
          @endfor
          @if(field.repeats())<button type="button" class="icon" data-remove aria-label="Remove this line">✕</button>@endif
        </div>
      @endfor
      @if(field.inputs().contains(Field.Input.VALUE))<small>NULL means no value. For a cell that says NULL, write 'NULL'.</small>@endif
      @if(noted)<small id="note-${field.name()}" class="note"></small>@endif
    </div>
  @endif
@endfor
