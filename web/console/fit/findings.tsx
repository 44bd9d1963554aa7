// Which charts and products run small or large, and on what evidence.

import type { Schema } from "../../base/api.ts";
import { chartName, type Shop, useGet } from "../api.ts";
import { ChartLink } from "../charts/list.tsx";
import { link } from "../route.ts";
import { Await, Badge, Card, Empty, type Tone } from "../ui/layout.tsx";
import { Range } from "../ui/plots.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { count, counted, moment, rounded, signed, spoken } from "../words.ts";
import { Waiting } from "./changes.tsx";
import { FitFrame } from "./frame.tsx";

type Interval = Schema["Interval"];
type Finding = Schema["GarmentReport"] & { run?: Schema["Running"] };

const REACH = 1.5; // sizes, at each end of the little plots
const VERDICTS: Record<Schema["Running"]["verdict"], [Tone, string]> = {
  small: ["warn", "Runs small"],
  large: ["warn", "Runs large"],
  short: ["warn", "Runs short"],
  long: ["warn", "Runs long"],
  true_to_chart: ["good", "True to its chart"],
  unsure: ["plain", "Not sure yet"],
};

const withAxis = (words: string, axis?: string) =>
  axis && axis !== "width" && !/short|long/.test(words) ? `${words} (${axis})` : words;

function sizeColumns<Row>(of: (row: Row) => Interval | undefined, tone: (row: Row) => Tone): Column<Row>[] {
  const show = (row: Row) => {
    const sizes = of(row);
    return (
      sizes && (
        <div class="row">
          <Range interval={sizes} reach={REACH} tone={tone(row)} />
          <span class="nowrap estimate">
            <b>{signed(sizes.estimate)}</b>{" "}
            <span class="hint">
              ({signed(sizes.low)} to {signed(sizes.high)})
            </span>
          </span>
        </div>
      )
    );
  };
  const figure = (name: keyof Interval) => (row: Row) => of(row) && rounded(of(row)?.[name] ?? 0, 2);
  return [
    { title: "By how many sizes", value: figure("estimate"), show },
    { title: "Likely from", value: figure("low"), onlyInCsv: true },
    { title: "Likely to", value: figure("high"), onlyInCsv: true },
  ];
}

export function evidence(counts: Schema["Counts"] = {}, complaints: Record<string, number> = {}) {
  const reasons = (["too_small", "too_large", "too_short", "too_long", "poor_fit"] as const).filter(
    (name) => counts[name],
  );
  const [worst] = Object.entries(complaints).sort(([, a], [, b]) => b - a);
  return [
    `${count(counts.kept)} kept`,
    ...reasons.map((name) => `${count(counts[name])} ${spoken(name)}`),
    counts.chose && `${count(counts.chose)} kept of several sizes`,
    counts.other && counted(counts.other, "other return"),
    counts.waiting && `${count(counts.waiting)} too recent`,
    counts.try_ons && counted(counts.try_ons, "try-on"),
    worst && `most often the ${spoken(worst[0])}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function FitPage(shop: Shop) {
  const report = useGet("/v1/reports");
  const changes = useGet("/v1/changes");
  const verdict = ({ run }: Finding): [Tone, string] =>
    run ? VERDICTS[run.verdict] : ["plain", "Too few returns to say"];
  const response = (finding: Finding) => {
    const { garment, pinned, run } = finding;
    const latest = changes.value?.find(({ result }) => result.garment === garment)?.state;
    const learned = shop.charts.find(({ id }) => id === garment)?.learned;
    const said = [
      rounded(run?.corrected ?? 0) && `Allows for ${signed(run?.corrected ?? 0)} sizes`,
      latest === "waiting" && "Waiting for you",
      latest === "rejected" && "You rejected a correction",
      pinned && "Corrections paused",
    ].filter(Boolean);
    const otherwise = learned?.clientele
      ? "Follows the sizes that shoppers keep"
      : learned?.products
        ? "Corrects single products"
        : verdict(finding)[0] === "warn"
          ? "Waits for more evidence"
          : "No change";
    return said.join(". ") || otherwise;
  };
  const charts: Column<Finding>[] = [
    {
      title: "Chart",
      value: ({ garment }) => chartName(shop, garment),
      show: ({ garment }) => (
        <div class="titled">
          <ChartLink shop={shop} id={garment} />
        </div>
      ),
    },
    {
      title: "Finding",
      value: (one) => withAxis(verdict(one)[1], one.run?.axis),
      show: (one) => <Badge tone={verdict(one)[0]}>{withAxis(verdict(one)[1], one.run?.axis)}</Badge>,
    },
    ...sizeColumns<Finding>(
      ({ run }) => run?.sizes,
      (one) => verdict(one)[0],
    ),
    {
      title: "Evidence",
      value: ({ counts, complaints }) => `${counted(counts.orders ?? 0, "order")}: ${evidence(counts, complaints)}`,
      show: ({ counts, complaints }) => (
        <div class="titled">
          <span>{counted(counts.orders ?? 0, "order")}</span>
          <span class="hint">{evidence(counts, complaints)}</span>
        </div>
      ),
    },
    { title: "What easefit does", value: response },
  ];
  type Odd = Schema["ReportedProduct"];
  const oddness = ({ axis, sizes, usual }: Odd) =>
    withAxis(
      `${(axis === "length" ? ["Shorter", "Longer"] : ["Smaller", "Larger"])[Number(sizes.estimate > usual)]} than the rest`,
      axis === "cup" ? axis : undefined,
    );
  const isAllowedFor = ({ garment, axis, product }: Odd) =>
    shop.charts.find(({ id }) => id === garment)?.learned?.products?.[axis]?.[product];
  const products: Column<Odd>[] = [
    {
      title: "Product",
      value: ({ title, product }) => title || product,
      show: ({ title, product, garment }) => (
        <div class="titled">
          <a href={link("products", { q: product })}>{title || product}</a>
          <span class="hint">{chartName(shop, garment)}</span>
        </div>
      ),
    },
    { title: "Id", value: ({ product }) => product, onlyInCsv: true },
    { title: "Chart", value: ({ garment }) => chartName(shop, garment), onlyInCsv: true },
    { title: "Finding", value: oddness, show: (one) => <Badge tone="warn">{oddness(one)}</Badge> },
    ...sizeColumns<Odd>(
      ({ sizes }) => sizes,
      () => "warn",
    ),
    { title: "The rest", value: ({ usual }) => rounded(usual, 2), show: ({ usual }) => signed(usual), isNumber: true },
    { title: "Orders", value: ({ orders }) => orders, isNumber: true },
    { title: "What easefit does", value: (one) => (isAllowedFor(one) ? "Allows for it" : "No change") },
  ];
  return (
    <FitFrame>
      <Waiting shop={shop} changes={changes} />
      <Await loaded={report}>
        {({ garments, products: odd }) =>
          garments.length ? (
            <>
              <Card
                title="How your charts run"
                about={`Below zero is smaller than the chart says, and the likely range is in brackets. As of ${moment(Math.max(...garments.map((one) => one.as_of)))}.`}
              >
                <Table
                  label="Findings by chart"
                  columns={charts}
                  pageSize={10}
                  rows={garments.flatMap((one): Finding[] =>
                    one.runs.length ? one.runs.map((run) => ({ ...one, run })) : [one],
                  )}
                />
              </Card>
              <Card
                title="Products that differ from their chart"
                about="These run differently from the other products that share their chart."
              >
                {odd.length ? (
                  <Table label="Findings by product" columns={products} rows={odd} pageSize={10} />
                ) : (
                  <p class="soft">None stands out so far.</p>
                )}
              </Card>
            </>
          ) : (
            <div class="card">
              <Empty icon="fit" title="Nothing has been learned yet">
                <p class="soft">
                  Send your past orders and returns. A finding appears once ten shoppers have returned or compared a
                  chart’s sizes.
                </p>
                <a class="button primary" href="#fit/orders">
                  Send a file of orders
                </a>
              </Empty>
            </div>
          )
        }
      </Await>
    </FitFrame>
  );
}
