// The list of charts.

import { chartName, type LiveChart, nameOf, type Shop, useGet } from "../api.ts";
import { link, route, setQuery } from "../route.ts";
import { state } from "../state.ts";
import { Text } from "../ui/controls.tsx";
import { Badge, Callout, Empty, Page, Problem } from "../ui/layout.tsx";
import { type Column, Table, timeColumn } from "../ui/table.tsx";
import { count, sentenceCase } from "../words.ts";

export const ChartLink = ({ shop, id }: { shop: Shop; id: string }) => (
  <a href={link(`chart/${id}`)}>{chartName(shop, id)}</a>
);

export const sizeRange = (sizes: string[]) => (sizes.length > 1 ? `${sizes[0]} to ${sizes.at(-1)}` : sizes[0]);

const statusOf = ({ id, pinned, learned }: LiveChart) =>
  state.drafts.has(`chart/${id}`)
    ? (["warn", "Unsaved changes"] as const)
    : pinned
      ? (["plain", "Corrections paused"] as const)
      : learned
        ? (["info", "Live, corrected"] as const)
        : (["good", "Live"] as const);

export function ChartsPage(shop: Shop) {
  const { q = "" } = route().query;
  const catalogue = useGet("/v1/catalogue", { query: { limit: 0 } });
  const uses = catalogue.value?.garments;
  const rows = shop.charts.filter(({ id, garment }) =>
    `${id} ${garment.name ?? ""}`.toLowerCase().includes(q.trim().toLowerCase()),
  );
  const columns: Column<LiveChart>[] = [
    {
      title: "Chart",
      value: nameOf,
      show: ({ id }) => (
        <div class="titled">
          <ChartLink shop={shop} id={id} />
          <span class="hint">{id}</span>
        </div>
      ),
    },
    { title: "Id", value: ({ id }) => id, onlyInCsv: true },
    {
      title: "Status",
      value: (one) => statusOf(one)[1],
      show: (one) => <Badge tone={statusOf(one)[0]}>{statusOf(one)[1]}</Badge>,
    },
    { title: "Category", value: ({ garment }) => sentenceCase(garment.category ?? "") },
    { title: "Sizes", value: ({ garment }) => sizeRange(garment.sizes) },
    {
      title: "Products",
      isNumber: true,
      value: ({ id }) => uses && (uses[id] ?? 0),
      show: ({ id }) => uses && (uses[id] ? <a href={link("products", { garment: id })}>{count(uses[id])}</a> : 0),
    },
    timeColumn("Changed", ({ created }) => created),
  ];
  const add = (
    <a class="button primary" href="#chart">
      Add a chart
    </a>
  );
  return (
    <Page title="Charts" about="Your size charts. Many products can share one." actions={shop.charts.length > 0 && add}>
      {state.drafts.has("chart") && (
        <Callout
          tone="warn"
          action={
            <a class="button" href="#chart">
              Carry on
            </a>
          }
        >
          You have a new chart that is not published yet.
        </Callout>
      )}
      <Problem error={catalogue.error} retry={catalogue.retry} />
      <div class="card">
        {shop.charts.length ? (
          <>
            <Text
              bare
              label="Search charts"
              placeholder="Search charts"
              type="search"
              value={q}
              onChange={(text) => setQuery({ q: text })}
            />
            {rows.length ? (
              <Table label="Charts" columns={columns} rows={rows} />
            ) : (
              <Empty icon="charts" title="No chart matches" />
            )}
          </>
        ) : (
          <Empty icon="charts" title="Add the size charts that you already have">
            <p class="soft">
              Paste one from a spreadsheet, or drop in your saved size-guide page. There is no template to fill in.
            </p>
            {add}
          </Empty>
        )}
      </div>
    </Page>
  );
}
