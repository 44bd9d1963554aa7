// The results of each product.

import type { Schema } from "../../base/api.ts";
import { call, useTypedLoad } from "../api.ts";
import { link, route, setQuery } from "../route.ts";
import { Text } from "../ui/controls.tsx";
import { Await, Card, Empty } from "../ui/layout.tsx";
import { type Column, csvOf, PAGE_SIZE, Table } from "../ui/table.tsx";
import { count, rate } from "../words.ts";
import { FIGURES, type Period, soldOut } from "./figures.ts";

type Row = Schema["ProductFigures"];
type Query = Schema["ProductResultsQuery"];

const MOST_AT_ONCE = 10_000;
const SHOWN = [
  ["views", "Views"],
  ["opens", "Opens"],
  ["answers", "Answers"],
  ["chosen", "Chosen"],
  ["orders", "Orders"],
  ["followed", "Followed advice"],
  ["followed_kept", "Advised size kept"],
  ["settled_size_returns", "Size returns"],
  ["no_size", "No size fits"],
  ["sold_out", "Sold out"],
] as const;

const read = (query: Query) => call("get", "/v1/results/products", { query });

async function csv(query: Query) {
  const rows: Row[] = [];
  for (let offset = 0, matched = 1; offset < matched; offset += MOST_AT_ONCE) {
    const page = await read({ ...query, offset, limit: MOST_AT_ONCE });
    rows.push(...page.items);
    matched = page.matched;
  }
  return csvOf<Row>(
    [
      { title: "Product", value: ({ product }) => product },
      { title: "Title", value: ({ title }) => title },
      ...FIGURES,
    ],
    rows,
  );
}

export function ByProduct({ period }: { period: Period }) {
  const { q = "", offset: typed, sort: wanted, ...kept } = route().query;
  const sort = SHOWN.find(([name]) => name === wanted)?.[0] ?? "views";
  const offset = Math.max(0, Math.trunc(Number(typed)) || 0);
  const query = { ...period, q, sort };
  const loaded = useTypedLoad({ ...query, offset, limit: PAGE_SIZE }, read);
  const cell = (name: (typeof SHOWN)[number][0], row: Row) => {
    const whole = name === "followed_kept" ? row.followed_settled : name === "settled_size_returns" ? row.settled : 0;
    return name === "sold_out" ? (
      count(soldOut(row))
    ) : (
      <span class="nowrap">
        {count(row[name])} {whole > 0 && <span class="hint">({rate(row[name], whole)})</span>}
      </span>
    );
  };
  const columns: Column<Row>[] = [
    {
      title: "Product",
      value: ({ product }) => product,
      show: ({ product, title }) => (
        <div class="titled">
          <a href={link("results", { ...kept, product })}>{title || product}</a>
        </div>
      ),
    },
    ...SHOWN.map(([name, title]) => ({
      title,
      isNumber: true,
      show: (row: Row) => cell(name, row),
      sort: { isOn: name === sort, choose: () => setQuery({ sort: name, offset: null }) },
    })),
  ];
  const search = (
    <Text
      bare
      label="Search results by product"
      type="search"
      maxLength={200}
      placeholder="Search products"
      value={q}
      onChange={(text) => setQuery({ q: text, offset: null })}
    />
  );
  return (
    <Card
      title="By product"
      about="Choose a heading to sort, or a product to see it over time. Kept and returned are of orders past the return window."
      actions={search}
    >
      <Await loaded={loaded}>
        {({ items, matched }) =>
          matched ? (
            <Table
              label="Results by product"
              columns={columns}
              rows={items}
              paging={{ offset, total: matched, go: (to) => setQuery({ offset: to || null }), csv: () => csv(query) }}
            />
          ) : (
            <Empty icon="products" title="No product matches" />
          )
        }
      </Await>
    </Card>
  );
}
