// A pasted or dropped chart as easefit read it, with the ways to put that right.

import type { Loaded } from "../api.ts";
import { explainFault } from "../errors.ts";
import { Select } from "../ui/controls.tsx";
import { Callout, Problem, Skeleton } from "../ui/layout.tsx";
import { SIDES } from "../words.ts";
import { Cells, Meanings } from "./cells.tsx";
import type { Preview, Source } from "./draft.ts";

interface SourceProps {
  source: Source;
  onChange(change: Partial<Source>): void;
}

export const Silences = ({ source, onChange }: SourceProps) => (
  <div class="fields">
    <Select
      label="Measured on"
      blank="As the chart says"
      choices={SIDES}
      value={source.kind}
      onChange={(kind) => onChange({ kind })}
    />
    <Select
      label="Unit"
      blank="As the chart says"
      choices={[
        ["cm", "Centimetres"],
        ["in", "Inches"],
      ]}
      value={source.unit}
      onChange={(unit) => onChange({ unit })}
    />
  </div>
);

export function Reading({
  source,
  reading,
  picked,
  onChange,
}: SourceProps & { reading: Loaded<Preview>; picked?: NonNullable<Preview["charts"]>[number] }) {
  const { value, error, retry } = reading;
  if (!value) return error ? <Problem error={error} retry={retry} /> : <Skeleton />;
  const parts = { source, reading: value, chart: picked, onChange };
  return (
    <>
      <Cells {...parts} />
      <Problem error={error} retry={retry} />
      {value.fault && !error && <Callout tone="bad">{explainFault(value.fault)}</Callout>}
      <Silences source={source} onChange={onChange} />
      {Boolean((source.tables ?? value.tables)?.length) && (
        <details>
          <summary>Rows and columns: say what each one is</summary>
          <Meanings {...parts} />
        </details>
      )}
    </>
  );
}
