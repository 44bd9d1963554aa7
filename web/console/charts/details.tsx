// What a chart is of, apart from its figures.

import type { Chart } from "../api.ts";
import { Select, Text, Tick } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { CATEGORIES, CUTS, choicesOf, SEXES } from "../words.ts";
import type { Draft } from "./draft.ts";

const TAGS = choicesOf([
  "a_line",
  "belted",
  "bootcut",
  "empire",
  "high_rise",
  "peplum",
  "skinny",
  "straight",
  "structured_shoulder",
  "tapered",
  "v_neck",
  "wide_leg",
  "wrap",
]);

interface Props {
  chart: Chart;
  draft: Draft;
  /** Only a new chart's id can be chosen. */
  newId?: string;
  onChange(change: Partial<Draft>): void;
}

export function Details({ chart, draft, newId, onChange }: Props) {
  const set = (change: Draft["details"]) => onChange({ details: { ...draft.details, ...change } });
  const tags = chart.tags ?? [];
  return (
    <Card
      title="Details"
      about="Where a chart measures the item, its category, cut and stretch decide how much room a wearer needs."
    >
      <div class="fields">
        <Text
          label="Name"
          maxLength={200}
          placeholder="Women’s tops"
          value={chart.name ?? ""}
          onChange={(name) => set({ name })}
        />
        {newId !== undefined && (
          <Text
            label="Id"
            required
            pattern="[A-Za-z0-9][A-Za-z0-9_.\-]{0,63}"
            title="Letters, digits and hyphens, with no spaces"
            hint="Products of a type with this name get the chart."
            value={newId}
            onChange={(id) => onChange({ id })}
          />
        )}
        <Select
          label="Category"
          blank="Not set"
          choices={CATEGORIES}
          value={chart.category}
          onChange={(category) => set({ category })}
        />
        <Select label="Cut for" blank="Anyone" choices={SEXES} value={chart.sex} onChange={(sex) => set({ sex })} />
        <Select
          label="Cut"
          choices={CUTS}
          value={chart.cut ?? "regular"}
          onChange={(cut) => set({ cut: cut ?? "regular" })}
        />
        <Text
          label="Stretch, %"
          type="number"
          min={0}
          max={100}
          step="any"
          placeholder="0"
          value={draft.details?.stretch ?? String(chart.stretch || "")}
          onChange={(stretch) => set({ stretch })}
        />
      </div>
      <details>
        <summary>Style tags, for shopping by shape{tags.length > 0 && ` (${tags.length})`}</summary>
        <div class="fields ticks">
          {TAGS.map(([tag, label]) => (
            <Tick
              key={tag}
              label={label}
              value={tags.includes(tag)}
              onChange={(isOn) => set({ tags: isOn ? [...tags, tag] : tags.filter((one) => one !== tag) })}
            />
          ))}
        </div>
      </details>
    </Card>
  );
}
