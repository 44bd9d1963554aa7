// A chart's figures in centimetres, to read or to edit.

import { useState } from "preact/hooks";
import { Refused } from "../../base/api.ts";
import type { Chart } from "../api.ts";
import { downloadCsv } from "../files.ts";
import { Button, Select } from "../ui/controls.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { type Column, csvOf, Table } from "../ui/table.tsx";
import { MEASUREMENTS, SIDES } from "../words.ts";
import { replaced } from "./draft.ts";
import { BODY_ONLY, columnTitle, type Grid, type GridColumn, gridOf, ITEM_ONLY, spanOf } from "./grid.ts";

type Row = Grid["rows"][number];

const columnsOf = ({ columns, rows }: Grid): Column<Row>[] => [
  { title: "Size", value: ({ size }) => size, show: ({ size }) => <b>{size}</b> },
  ...columns.map((column, at) => ({ title: columnTitle(column), value: ({ cells }: Row) => cells[at] })),
  ...(rows.some((row) => row.aliases) ? [{ title: "Also called", value: (row: Row) => row.aliases }] : []),
];

export function FiguresTable({ chart }: { chart: Chart }) {
  const grid = gridOf(chart, 1);
  return <Table label="Figures" columns={columnsOf(grid)} rows={grid.rows} />;
}

/** `error` is why the API refused these figures, which names a measurement and a size. */
export function FiguresEditor({ grid, error, onChange }: { grid: Grid; error: unknown; onChange(grid: Grid): void }) {
  const { columns, rows } = grid;
  const setRow = (at: number, row: Row) => onChange({ columns, rows: replaced(rows, at, row) });
  const isBlamed = ({ side, point }: GridColumn, size: string) =>
    error instanceof Refused && error.field === `${side}.${point}` && error.message.includes(` for ${size} `);
  const input = (label: string, value: string, set: (text: string) => void, isWrong = false) => (
    <td key={label.replace(/ for .*/, "")}>
      <input
        aria-label={label}
        aria-invalid={isWrong || undefined}
        value={value}
        onInput={(event) => set(event.currentTarget.value)}
      />
    </td>
  );
  const without = <Item,>(items: Item[], at: number) => items.filter((_, index) => index !== at);
  const removeColumn = (at: number) =>
    onChange({ columns: without(columns, at), rows: rows.map((row) => ({ ...row, cells: without(row.cells, at) })) });
  const addSize = (at: number) => {
    const row = { size: "", aliases: "", cells: columns.map(() => "") };
    onChange({ columns, rows: [...rows.slice(0, at), row, ...rows.slice(at)] });
  };
  return (
    <>
      <Sheet label="Figures" look="figures">
        <thead>
          <tr>
            <th scope="col">Size</th>
            {columns.map((column, at) => (
              <th scope="col" key={columnTitle(column)}>
                <div>
                  {columnTitle(column)}
                  <Button
                    look="quiet"
                    icon="close"
                    label={`Remove ${columnTitle(column)}`}
                    onClick={() => removeColumn(at)}
                  />
                </div>
              </th>
            ))}
            <th scope="col">Also called</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={r}>
              {input(`Name for row ${r + 1}`, row.size, (size) => setRow(r, { ...row, size }))}
              {columns.map((column, c) => {
                const text = row.cells[c] ?? "";
                const set = (cell: string) => setRow(r, { ...row, cells: replaced(row.cells, c, cell) });
                return input(
                  `${columnTitle(column)} for ${row.size}`,
                  text,
                  set,
                  !spanOf(text) || isBlamed(column, row.size),
                );
              })}
              {input(`Other names for ${row.size}`, row.aliases, (aliases) => setRow(r, { ...row, aliases }))}
              <td class="action nowrap">
                <Button look="quiet" icon="plus" label={`Add a size before ${row.size}`} onClick={() => addSize(r)} />
                <Button
                  look="quiet"
                  icon="close"
                  label={`Remove size ${row.size}`}
                  isOff={rows.length < 2}
                  onClick={() => onChange({ columns, rows: without(rows, r) })}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </Sheet>
      <div class="row">
        <Button onClick={() => addSize(rows.length)}>Add a size</Button>
        <AddMeasurement grid={grid} onChange={onChange} />
        <span class="grow" />
        <Button
          look="quiet"
          icon="download"
          label="Download CSV of Figures"
          onClick={() => downloadCsv("figures", csvOf(columnsOf(grid), rows))}
        >
          Download CSV
        </Button>
      </div>
    </>
  );
}

function AddMeasurement({ grid: { columns, rows }, onChange }: { grid: Grid; onChange(grid: Grid): void }) {
  const choices = SIDES.flatMap(([side]) => MEASUREMENTS.map(([point]) => ({ side, point })))
    .filter(({ side, point }) => !(side === "body" ? ITEM_ONLY : BODY_ONLY).includes(point))
    .filter((one) => !columns.some((column) => columnTitle(column) === columnTitle(one)));
  const [chosen, setChosen] = useState<string | null>(null);
  const column = choices.find((one) => columnTitle(one) === chosen);
  const add = () =>
    column &&
    onChange({ columns: [...columns, column], rows: rows.map((row) => ({ ...row, cells: [...row.cells, ""] })) });
  return (
    <>
      <Select
        bare
        label="Another measurement"
        blank="Another measurement…"
        value={column && chosen}
        choices={choices.map((one) => [columnTitle(one), columnTitle(one)])}
        onChange={setChosen}
      />
      {column && <Button onClick={add}>Add it</Button>}
    </>
  );
}
