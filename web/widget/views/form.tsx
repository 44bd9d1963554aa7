// A form of answers. It holds only what the shopper has typed, and sends only what she has changed.

import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { Refused } from "../../base/api.ts";
import { asAnswer, asTyped, boxesOf, CHOICES, fieldAtFault, isFigure, nameOf, unitName } from "../fields.ts";
import type { Units } from "../quantities.ts";
import { useWidget } from "../session.ts";
import type { Changes, Field } from "../shopper.ts";
import { Options } from "./parts.tsx";

export function useForm(save: (changes: Changes) => unknown) {
  const session = useWidget();
  const [draft, setDraft] = useState<Partial<Record<Field, string[]>>>({});
  const action = useAction();
  const typed = Object.entries(draft) as [Field, string[]][];
  const changes = (): Changes =>
    Object.fromEntries(typed.map(([field, text]) => [field, asAnswer(session, field, text)]));
  return {
    ...action,
    changes,
    textOf: (field: Field) => draft[field] ?? asTyped(session, field, session.profile.answers[field]),
    type: (field: Field, text: string[]) => setDraft((before) => ({ ...before, [field]: text })),
    convert: (units: Units) => {
      const converted = typed.map(([field, text]) => {
        const answer = asAnswer(session, field, text);
        return [field, Number.isNaN(answer) ? text : asTyped({ ...session, units }, field, answer)];
      });
      setDraft(Object.fromEntries(converted));
    },
    submit: (event: Event) => {
      event.preventDefault();
      action.run(() => {
        const unread = Object.entries(changes()).find(([, answer]) => Number.isNaN(answer));
        if (unread) throw new Refused({ field: unread[0] });
        return save(changes());
      });
    },
  };
}

export function Entry({ form, field }: { form: ReturnType<typeof useForm>; field: Field }) {
  const session = useWidget();
  const { say, guide } = session;
  const name = nameOf(session, field);
  const text = form.textOf(field);
  const choices = CHOICES[field]?.map((choice): [string, string] => [choice, say.maybe(`choice_${choice}`) ?? choice]);
  if (choices) {
    const legend = say.maybe(`hint_${field}`) ?? name;
    return (
      <Options name={field} legend={legend} choices={choices} value={text[0]} pick={(one) => form.type(field, [one])} />
    );
  }
  const hint = say.maybe(field === "usual_size" && guide.kind === "shoes" ? "hint_shoe_size" : `hint_${field}`);
  const units = isFigure(field) ? boxesOf(session, field).map((unit) => unit && unitName(session, unit)) : [""];
  return (
    <div class={units.length > 1 || hint ? "wide" : undefined}>
      <span class="caption">{name}</span>
      <div class="row">
        {units.map((unit, at) => (
          <label class="entry" key={unit}>
            <input
              name={at ? `${field}_rest` : field}
              value={text[at] ?? ""}
              onInput={({ currentTarget }) => form.type(field, Object.assign([...text], { [at]: currentTarget.value }))}
              inputMode={unit ? "decimal" : "text"}
              autocomplete="off"
              maxLength={24}
              aria-label={`${name} ${unit}`.trim()}
              aria-describedby={hint && `hint-${field}`}
              aria-invalid={fieldAtFault(form.error) === field}
            />
            {unit}
          </label>
        ))}
      </div>
      {hint && (
        <small id={`hint-${field}`} class="soft">
          {hint}
        </small>
      )}
    </div>
  );
}
