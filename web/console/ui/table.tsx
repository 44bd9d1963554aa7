// Every table is made from one list of columns, which also gives its CSV.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { type Cell, downloadCsv, slug } from "../files.ts";
import { count, isoMoment, moment } from "../words.ts";
import { Button } from "./controls.tsx";
import { Icon } from "./icons.tsx";
import { Problem } from "./layout.tsx";

/** A column with no `value`, such as one of buttons, is left out of the CSV. */
export interface Column<Row> {
  title: string;
  heading?: ComponentChildren;
  value?(row: Row): Cell;
  show?(row: Row): ComponentChildren;
  isNumber?: boolean;
  onlyInCsv?: boolean;
  sort?: { isOn: boolean; choose(): void };
}

export const timeColumn = <Row,>(title: string, seconds: (row: Row) => number): Column<Row> => ({
  title,
  value: (row) => `${isoMoment(seconds(row))} UTC`,
  show: (row) => <span class="nowrap">{moment(seconds(row))}</span>,
});

export const csvOf = <Row,>(columns: Column<Row>[], rows: Row[]) => {
  const kept = columns.filter((column) => column.value);
  return [kept.map(({ title }) => title), ...rows.map((row) => kept.map((column) => column.value?.(row)))];
};

export const PAGE_SIZE = 25;

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  pageSize?: number;
  /** For a list that grows at the top, so that a focused button stays with its row. */
  keyOf?(row: Row): string | number;
  /** Where the API does the paging, `rows` is one page and `csv` fetches them all. */
  paging?: { offset: number; total: number; go(offset: number): void; csv(): Promise<Cell[][]> };
}

export function Table<Row>({ label, columns, rows, keyOf, paging, pageSize = PAGE_SIZE }: TableProps<Row>) {
  const [wanted, setWanted] = useState(0);
  const download = useAction();
  const own = { offset: wanted < rows.length ? wanted : 0, total: rows.length, go: setWanted };
  const { offset, total, go } = paging ?? own;
  const page = paging ? rows : rows.slice(offset, offset + pageSize);
  const shown = columns.filter((column) => !column.onlyInCsv);
  const save = async () => downloadCsv(slug(label), paging ? await paging.csv() : csvOf(columns, rows));
  return (
    <div class="table">
      <Scroll label={label}>
        <table>
          <thead>
            <tr>
              {shown.map((column) => (
                <Heading key={column.title} column={column} />
              ))}
            </tr>
          </thead>
          <tbody>
            {page.map((row, at) => (
              <tr key={keyOf?.(row) ?? offset + at}>
                {shown.map((column) => (
                  <td key={column.title} class={column.isNumber ? "number" : undefined}>
                    {column.show ? column.show(row) : formatted(column.value?.(row))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      <div class="row table-foot">
        {(total > pageSize || offset > 0) && (
          <>
            <Button
              label={`Previous page of ${label}`}
              isOff={!offset}
              onClick={() => go(Math.max(0, offset - pageSize))}
            >
              Previous
            </Button>
            <Button
              label={`Next page of ${label}`}
              isOff={offset + pageSize >= total}
              onClick={() => go(offset + pageSize)}
            >
              Next
            </Button>
            <span class="soft">
              {count(offset + 1)}–{count(offset + page.length)} of {count(total)}
            </span>
          </>
        )}
        <span class="grow" />
        <Button
          look="quiet"
          icon="download"
          label={`Download CSV of ${label}`}
          isBusy={download.isBusy}
          onClick={() => download.run(save)}
        >
          Download CSV
        </Button>
      </div>
      <Problem error={download.error} />
    </div>
  );
}

const formatted = (cell: Cell) => (typeof cell === "number" ? count(cell) : cell);

function Heading<Row>({ column: { title, heading, value, isNumber, sort } }: { column: Column<Row> }) {
  return (
    <th scope="col" class={isNumber ? "number" : undefined} aria-sort={sort?.isOn ? "descending" : undefined}>
      {sort ? (
        <button type="button" class="sort" onClick={sort.choose}>
          {sort.isOn && <Icon name="down" />}
          {title}
        </button>
      ) : (
        (heading ?? <span class={value ? undefined : "unseen"}>{title}</span>)
      )}
    </th>
  );
}

export const Scroll = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: the keyboard must be able to scroll it
  <div class="scroll" role="group" aria-label={label} tabIndex={0}>
    {children}
  </div>
);
