// What the button and its advice have done, over time.

import type { Schema } from "../../base/api.ts";
import { call, type Shop, useGet, useLoad } from "../api.ts";
import { downloadCsv } from "../files.ts";
import { link, route, setQuery } from "../route.ts";
import { Button, Select, Text } from "../ui/controls.tsx";
import { Await, Callout, Card, Empty, Page, Stat } from "../ui/layout.tsx";
import { Bar } from "../ui/plots.tsx";
import { type Column, csvOf, Table } from "../ui/table.tsx";
import { count, counted, day, rate } from "../words.ts";
import { FIGURES, type Figures, lastDays, soldOut } from "./figures.ts";
import { Holdout, NoHoldout } from "./holdout.tsx";
import { Plots } from "./plots.tsx";
import { ByProduct } from "./products.tsx";

const PERIODS = [
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
  ["365", "Last 12 months"],
  ["dates", "Choose dates"],
] as const;

export function ResultsPage({ store }: Shop) {
  const { product, days, start, end } = route().query;
  const length = PERIODS.find(([value]) => value === days)?.[0] ?? "90";
  const usual = lastDays(Number(length) || 90);
  const period = length === "dates" ? { start: start || usual.start, end: end || usual.end } : usual;
  const results = useGet("/v1/results", { query: { ...period, product } });
  const title = useLoad(product ?? null, (id) => call("get", "/v1/products/{product}", { ids: ["-"], query: { id } }));
  const download = () => {
    const columns = [{ title: "Day", value: (one: Schema["DayFigures"]) => one.day }, ...FIGURES];
    downloadCsv("results-by-day", csvOf(columns, results.value?.days ?? []));
  };
  const date = (name: "start" | "end", label: string) => (
    <Text
      bare
      label={label}
      type="date"
      value={route().query[name] ?? period[name]}
      onChange={(value) => setQuery({ [name]: value, offset: null })}
    />
  );
  const actions = (
    <>
      <Select
        bare
        label="Period"
        choices={PERIODS}
        value={length}
        onChange={(value) =>
          setQuery({ days: value, ...(value === "dates" ? period : { start: null, end: null }), offset: null })
        }
      />
      {length === "dates" && (
        <>
          {date("start", "First day")}
          {date("end", "Last day")}
        </>
      )}
      <Button icon="download" label="Download CSV of every figure by day" isOff={results.isStale} onClick={download}>
        Download CSV
      </Button>
    </>
  );
  return (
    <Page key={product} title="Results" about={`${day(period.start)} to ${day(period.end)}`} actions={actions}>
      {product && (
        <Callout
          tone="info"
          action={
            <a class="button" href={link("results", { days, start, end })}>
              All products
            </a>
          }
        >
          These are the results of <b>{(!title.isStale && title.value?.title) || product}</b> alone.
        </Callout>
      )}
      <Await loaded={results}>
        {(found) =>
          found.totals.views + found.totals.answers + found.totals.orders > 0 ? (
            <>
              <Headlines totals={found.totals} />
              {!product &&
                (found.holdout ? <Holdout holdout={found.holdout} /> : <NoHoldout part={store.settings.holdout} />)}
              <Plots results={found} />
              <MissedDemand totals={found.totals} />
              {!product && <ByProduct period={period} />}
            </>
          ) : (
            <div class="card">
              <Empty icon="results" title="Nothing was counted in this period">
                <p class="soft">
                  Results appear once shoppers see the button, or once easefit has learned from your orders.
                </p>
                <a class="button" href="#home">
                  See what is left to set up
                </a>
              </Empty>
            </div>
          )
        }
      </Await>
    </Page>
  );
}

export function Headlines({ totals }: { totals: Figures }) {
  const { answers, views, followed, advised_orders, followed_kept, followed_settled, settled_size_returns, settled } =
    totals;
  const closed = (part: number, whole: number) =>
    whole
      ? `${count(part)} of ${count(whole)} past the return window`
      : `No ${settled ? "such " : ""}order is past its return window`;
  return (
    <div class="stats">
      <Stat label="Answers to shoppers" value={count(answers)}>
        On {counted(views, "product view")}
      </Stat>
      <Stat label="Ordered the advised size" value={rate(followed, advised_orders)}>
        {advised_orders
          ? `${count(followed)} of ${count(advised_orders)} orders after advice`
          : "No order after advice yet"}
      </Stat>
      <Stat label="Kept the advised size" value={rate(followed_kept, followed_settled)}>
        {closed(followed_kept, followed_settled)}
      </Stat>
      <Stat label="Size-related returns" value={rate(settled_size_returns, settled, 1)}>
        {closed(settled_size_returns, settled)}
      </Stat>
    </div>
  );
}

function MissedDemand({ totals }: { totals: Figures }) {
  const sizes = Object.entries(totals.sold_out).sort(([, a], [, b]) => b - a);
  const columns: Column<(typeof sizes)[number]>[] = [
    { title: "Sold-out size", value: ([size]) => size },
    {
      title: "Shoppers who needed it",
      value: ([, times]) => times,
      show: ([, times]) => (
        <div class="with-bar">
          <span>{count(times)}</span>
          <Bar part={times / (sizes[0]?.[1] ?? 1)} />
        </div>
      ),
    },
  ];
  const stat = (label: string, number: number) => (
    <Stat label={label} value={count(number)}>
      {rate(number, totals.answers, 1)} of answers
    </Stat>
  );
  return (
    <Card
      title="Demand that you are missing"
      about="Shoppers who asked for their size, and found that you do not make it or had sold out."
    >
      <div class="stats">
        {stat("Need a smaller size", totals.need_smaller)}
        {stat("Need a larger size", totals.need_larger)}
        {stat("Best size sold out", soldOut(totals))}
        {stat("Nothing that fits in stock", totals.no_stock)}
      </div>
      {sizes.length > 0 && <Table label="Sold-out sizes" columns={columns} rows={sizes} pageSize={5} />}
    </Card>
  );
}
