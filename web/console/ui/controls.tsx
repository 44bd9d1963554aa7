// Buttons, fields and forms.

import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId, useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { Icon, type IconName } from "./icons.tsx";
import { Dialog, type Parent, Problem } from "./layout.tsx";

interface ButtonProps extends Parent {
  /** Without one, it submits its form. */
  onClick?: () => unknown;
  look?: "primary" | "danger" | "quiet" | "link";
  icon?: IconName;
  label?: string;
  isBusy?: boolean;
  isOff?: boolean;
}

/** It is never `disabled`, which would drop the keyboard's focus. */
export const Button = ({ onClick, look, icon, label, isBusy, isOff, children }: ButtonProps) => (
  <button
    type={onClick ? "button" : "submit"}
    class={[look, isBusy && "busy", !children && "square"].filter(Boolean).join(" ")}
    aria-label={label}
    title={children ? undefined : label}
    aria-disabled={isBusy || isOff}
    onClick={(event) => (isBusy || isOff ? event.preventDefault() : onClick?.())}
  >
    {icon && <Icon name={icon} />}
    {children}
  </button>
);

interface Labelled<Value> {
  label: string;
  /** The label is only for screen readers, as in a table's cell. */
  bare?: boolean;
  hint?: ComponentChildren;
  value: Value;
  onChange(value: Value): void;
}

type Attributes = { id: string; "aria-describedby"?: string };

function Field(
  props: Omit<Labelled<unknown>, "value" | "onChange"> & { children(given: Attributes): ComponentChildren },
) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={props.bare ? "unseen" : undefined}>
        {props.label}
      </label>
      {props.children({ id, "aria-describedby": props.hint ? `${id}-hint` : undefined })}
      {props.hint && (
        <p class="hint" id={`${id}-hint`}>
          {props.hint}
        </p>
      )}
    </div>
  );
}

type Limits = Pick<
  InputHTMLAttributes,
  "placeholder" | "required" | "min" | "max" | "step" | "pattern" | "minLength" | "maxLength" | "title"
>;
type TextProps = Labelled<string> & Limits & { type?: "text" | "number" | "password" | "search" | "date" };

export const Text = ({ label, bare, hint, onChange, type = "text", ...rest }: TextProps) => (
  <Field label={label} bare={bare} hint={hint}>
    {(given) => (
      <input
        {...given}
        {...rest}
        type={type as "text"}
        autocomplete="off"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    )}
  </Field>
);

type AreaProps = Labelled<string> & { rows: number; placeholder?: string; required?: boolean };

export const Area = ({ label, bare, hint, onChange, ...rest }: AreaProps) => (
  <Field label={label} bare={bare} hint={hint}>
    {(given) => (
      <textarea {...given} {...rest} spellcheck={false} onInput={(event) => onChange(event.currentTarget.value)} />
    )}
  </Field>
);

export type Choices<Value> = readonly (readonly [Value, string])[];

/** The blank choice, where there is one, gives null. */
export function Select<Value extends string>(
  props: Omit<Labelled<Value | null>, "value"> & {
    value: Value | null | undefined;
    choices: Choices<Value>;
    blank?: string;
    required?: boolean;
  },
) {
  const { value, choices, blank, required, onChange } = props;
  return (
    <Field {...props}>
      {(given) => (
        <select
          {...given}
          required={required}
          value={value ?? ""}
          onChange={(event) => onChange((event.currentTarget.value as Value) || null)}
        >
          {blank && <option value="">{blank}</option>}
          {choices.map(([one, text]) => (
            <option key={one} value={one}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Tick({ label, bare, hint, value, onChange }: Labelled<boolean>) {
  const id = useId();
  return (
    <div class="tick">
      <input
        id={id}
        type="checkbox"
        checked={value}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      {hint && (
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function FileDrop({
  label,
  hint,
  file,
  onFile,
}: {
  label: string;
  hint: string;
  file?: File;
  onFile(file: File): void;
}) {
  const take = (files?: FileList | null) => files?.[0] && onFile(files[0]);
  return (
    <label
      class="drop"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        take(event.dataTransfer?.files);
      }}
    >
      <Icon name={file ? "tick" : "upload"} />
      <span class="strong">{file?.name ?? label}</span>
      <span class="soft">{hint}</span>
      <input
        type="file"
        class="unseen"
        aria-label={label}
        onChange={({ currentTarget: input }) => {
          take(input.files);
          input.value = ""; // so that the same file can be chosen again once it is mended
        }}
      />
    </label>
  );
}

/** With `onlyByButton`, Enter in a field submits nothing. */
export const Form = ({
  onSubmit,
  onlyByButton,
  children,
}: Parent & { onSubmit(): unknown; onlyByButton?: boolean }) => (
  <form
    class="stack"
    onKeyDown={(event) => {
      if (onlyByButton && event.key === "Enter" && (event.target as Element).matches("input, select"))
        event.preventDefault();
    }}
    onSubmit={(event) => {
      event.preventDefault();
      onSubmit();
    }}
  >
    {children}
  </form>
);

interface DialogFormProps extends Parent {
  title: string;
  submit: string;
  look?: "primary" | "danger";
  wide?: boolean;
  extra?: ComponentChildren;
  /** The dialog closes when this succeeds, unless it gives false. */
  onSubmit(): unknown;
  onClose(): void;
}

export function DialogForm({
  title,
  submit,
  look = "primary",
  wide,
  extra,
  onSubmit,
  onClose,
  children,
}: DialogFormProps) {
  const action = useAction();
  return (
    <Dialog title={title} onClose={onClose} wide={wide}>
      <Form onSubmit={() => action.run(async () => (await onSubmit()) === false || onClose())}>
        {children}
        <Problem error={action.error} />
        <div class="row end">
          <div class="grow">{extra}</div>
          <Button onClick={onClose}>Cancel</Button>
          <Button look={look} isBusy={action.isBusy}>
            {submit}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

/** It stays in view while there is unsaved work, and submits the form that it is in. */
export function SaveBar(props: Parent & { text?: string; submit: string; isBusy?: boolean; onDiscard(): void }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <div class="save-bar">
      {props.children}
      <div class="row">
        <span class="grow strong">{props.text ?? "Unsaved changes"}</span>
        {isAsking ? (
          <>
            <Button onClick={() => setAsking(false)}>Keep editing</Button>
            <Button look="danger" onClick={props.onDiscard}>
              Discard my changes
            </Button>
          </>
        ) : (
          <>
            <Button onClick={() => setAsking(true)} isOff={props.isBusy}>
              Discard
            </Button>
            <Button look="primary" isBusy={props.isBusy}>
              {props.submit}
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

/** Text to be pasted elsewhere. */
export function Copyable({ label, text, rows = 1 }: { label: string; text: string; rows?: number }) {
  const [said, setSaid] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setSaid("Copied");
    } catch {
      setSaid("Select the text and copy it");
    }
  };
  return (
    <div class="copyable">
      <Field label={label}>
        {(given) => (
          <textarea {...given} readOnly rows={rows} value={text} onFocus={(event) => event.currentTarget.select()} />
        )}
      </Field>
      <div class="row">
        <Button onClick={copy} label={`Copy: ${label}`}>
          Copy
        </Button>
        <span class="soft" role="status">
          {said}
        </span>
      </div>
    </div>
  );
}
