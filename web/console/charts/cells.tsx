// A file's own cells, to be corrected in place, and what each of its rows or columns is.

import type { Schema } from "../../base/api.ts";
import { Button, Select, Tick } from "../ui/controls.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { MEASUREMENTS, SIDES } from "../words.ts";
import { type Line, type Preview, replaced, type Source } from "./draft.ts";

interface Props {
  source: Source;
  reading: Preview;
  chart?: Schema["ListedChart"];
  onChange(change: Partial<Source>): void;
}

export function Cells({ source, reading, chart, onChange }: Props) {
  const tables = source.tables ?? reading.tables ?? [];
  const { fault } = reading;
  const atFault = (reading.tables ?? []).findLastIndex(({ place }) => fault?.message.startsWith(place));
  const used = new Set([...(chart?.lines ?? []), ...source.lines].map((line) => (line.table ?? 1) - 1));
  const isShown = (at: number) => !source.pick || !used.size || used.has(at) || at === atFault;
  return tables.map((table, at) => {
    const setRows = (rows: string[][]) => onChange({ tables: replaced(tables, at, { ...table, rows }) });
    const isWrong = (r: number, c: number) =>
      at === atFault && fault?.row === r + 1 && (fault.column ?? c + 1) === c + 1;
    const name = tables.length > 1 ? `Table ${at + 1}` : "Your cells";
    return (
      isShown(at) && (
        <div key={at} class="stack tight">
          {Boolean(table.above?.length) && <p class="soft">{table.above?.slice(-3).join(" · ")}</p>}
          <Sheet label={name} look="cells">
            <thead>
              <tr>
                <td />
                {table.rows[0]?.map((_, c) => (
                  <th key={c} scope="col">
                    {c + 1}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {table.rows.map((row, r) => (
                <tr key={r}>
                  <th scope="row">{r + 1}</th>
                  {row.map((cell, c) => (
                    <td key={c}>
                      <input
                        aria-label={`Row ${r + 1}, column ${c + 1}`}
                        aria-invalid={isWrong(r, c) || undefined}
                        value={cell}
                        onInput={(event) =>
                          setRows(replaced(table.rows, r, replaced(row, c, event.currentTarget.value)))
                        }
                      />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </Sheet>
        </div>
      )
    );
  });
}

const ROLES = [
  ["sizes", "The sizes"],
  ["alias", "Other names for the sizes"],
  ["ignore", "Leave it out"],
] as const;
const REGIONS = ["UK", "US", "EU", "DE", "FR", "IT", "ES", "AU", "CA", "JP", "CN"].map((code) => [code, code] as const);
const UNITS: Record<string, NonNullable<Line["unit"]>[]> = {
  weight: ["kg", "lb", "st", "jin"],
  age: ["years", "months"],
  height: [],
};

const keyOf = ({ table, row, column }: Line) => `${table}:${row ?? ""}:${column ?? ""}`;

export function Meanings({ source, reading, chart, onChange }: Props) {
  const tables = source.tables ?? reading.tables ?? [];
  const lines = new Map([...(chart?.lines ?? []), ...source.lines].map((line) => [keyOf(line), line]));
  const say = (line: Line) => onChange({ lines: [...source.lines.filter((one) => keyOf(one) !== keyOf(line)), line] });
  const place = ({ table, row, column }: Line) =>
    `${row ? `Row ${row}` : `Column ${column}`}${tables.length > 1 ? ` of table ${table}` : ""}`;
  const others = tables
    .flatMap(({ rows }, at): Line[] => [
      ...(rows[0] ?? []).map((_, c) => ({ table: at + 1, column: c + 1, role: "ignore" as const })),
      ...rows.map((_, r) => ({ table: at + 1, row: r + 1, role: "ignore" as const })),
    ])
    .filter((line) => !lines.has(keyOf(line)));
  const inOrder = [...lines.values()].sort((a, b) => keyOf(a).localeCompare(keyOf(b), "en", { numeric: true }));
  return (
    <div class="stack tight">
      {inOrder.map((line) => (
        <Meaning key={keyOf(line)} line={line} place={place(line)} onChange={say} />
      ))}
      <div class="row">
        <Select
          bare
          label="Another row or column"
          blank="Another row or column…"
          value={null}
          choices={others.map((line) => [keyOf(line), place(line)])}
          onChange={(key) => others.filter((line) => keyOf(line) === key).forEach(say)}
        />
        {source.lines.length > 0 && (
          <Button look="quiet" onClick={() => onChange({ lines: [] })}>
            Let easefit decide again
          </Button>
        )}
      </div>
    </div>
  );
}

function Meaning({ line, place, onChange }: { line: Line; place: string; onChange(line: Line): void }) {
  const { table, row, column, heading, role, measurement } = line;
  const choose = (value: string | null) => {
    const [chosen] = ROLES.find(([one]) => one === value) ?? [];
    const meaning = chosen
      ? { role: chosen }
      : { role: "measurement" as const, measurement: value as Line["measurement"] };
    onChange({ table, row, column, heading, ...meaning });
  };
  const units = UNITS[measurement ?? ""] ?? (["cm", "mm", "in"] as const);
  return (
    <div class="meaning">
      <p>
        {place} {heading && <span class="soft">“{heading}”</span>}
      </p>
      <Select
        bare
        label={`${place} is`}
        value={measurement ?? role}
        choices={[...ROLES, ...MEASUREMENTS]}
        onChange={choose}
      />
      {(role === "sizes" || role === "alias") && (
        <Select
          bare
          label={`${place}: region`}
          blank="No region"
          value={line.region}
          choices={REGIONS}
          onChange={(region) => onChange({ ...line, region })}
        />
      )}
      {measurement && !UNITS[measurement] && (
        <Select
          bare
          label={`${place}: taken from`}
          blank="Body or item?"
          value={line.kind}
          choices={SIDES}
          onChange={(kind) => onChange({ ...line, kind })}
        />
      )}
      {measurement && units.length > 0 && (
        <Select
          bare
          label={`${place}: in`}
          blank="Unit?"
          value={line.unit}
          choices={units.map((unit) => [unit, unit])}
          onChange={(unit) => onChange({ ...line, unit })}
        />
      )}
      {measurement && line.kind !== "body" && !UNITS[measurement] && (
        <Tick label="Half width" value={Boolean(line.half)} onChange={(half) => onChange({ ...line, half })} />
      )}
    </div>
  );
}
