// What advice changed, against shoppers who were picked at random to get none.

import type { Schema } from "../../base/api.ts";
import { Badge, Card, type Tone } from "../ui/layout.tsx";
import { Range } from "../ui/plots.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { count, rounded, share, signed } from "../words.ts";

interface Measure {
  name: string;
  of: string;
  better: "higher" | "lower";
  comparison: Schema["Comparison"];
}

const VERDICTS = {
  too_early: "Too early to say",
  higher: "Higher with advice",
  lower: "Lower with advice",
  same: "About the same",
};

const toneOf = ({ better, comparison: { verdict } }: Measure): Tone =>
  verdict === better ? "good" : verdict === "higher" || verdict === "lower" ? "bad" : "plain";
const percent = (part: number) => `${signed(part * 100, 0)}%`;

const TITLE = "What advice changed";

export const NoHoldout = ({ part }: { part?: number }) => (
  <Card
    title={TITLE}
    actions={
      <a class="button" href="#setup/settings">
        {part ? "Change the holdout" : "Set a holdout"}
      </a>
    }
  >
    <p class="soft">
      {part
        ? `Too early to say. Your holdout is ${rounded(part * 100)}% of shoppers, and nobody asked for a size under it in this period.`
        : "There was no holdout in this period. Give a small share of shoppers no advice, and easefit compares their orders and returns with everyone else’s."}
    </p>
  </Card>
);

export function Holdout({ holdout }: { holdout: Schema["HoldoutComparison"] }) {
  const measures: Measure[] = [
    {
      name: "Conversion",
      of: "orders for each page where a size was asked for",
      better: "higher",
      comparison: holdout.conversion,
    },
    {
      name: "Size-related returns",
      of: "of orders past their return window",
      better: "lower",
      comparison: holdout.size_returns,
    },
  ];
  const arm = (name: "advised" | "held_out", title: string): Column<Measure>[] => [
    {
      title: `${title}, %`,
      heading: title,
      isNumber: true,
      value: ({
        comparison: {
          [name]: { rate },
        },
      }) => (rate === null ? null : rounded(rate * 100, 2)),
      show: ({ comparison: { [name]: one } }) => (
        <>
          <b>{one.rate === null ? "–" : share(one.rate, 1)}</b>
          <p class="hint nowrap">
            {count(one.count)} of {count(one.total)}
          </p>
        </>
      ),
    },
    { title: `${title}: count`, value: ({ comparison }) => comparison[name].count, onlyInCsv: true },
    { title: `${title}: out of`, value: ({ comparison }) => comparison[name].total, onlyInCsv: true },
  ];
  const points =
    (end: keyof Schema["Interval"]) =>
    ({ comparison: { change } }: Measure) =>
      change && rounded(change[end] * 100, 2);
  const columns: Column<Measure>[] = [
    {
      title: "Measure",
      value: ({ name }) => name,
      show: ({ name, of }) => (
        <div class="titled">
          <span>{name}</span>
          <span class="hint">{of}</span>
        </div>
      ),
    },
    ...arm("advised", "With advice"),
    ...arm("held_out", "Without"),
    {
      title: "Change, in points",
      isNumber: true,
      value: points("estimate"),
      show: ({ comparison: { change } }) =>
        change ? (
          <>
            <b>{signed(change.estimate * 100)}</b>
            <p class="hint nowrap">
              {signed(change.low * 100)} to {signed(change.high * 100)}
            </p>
          </>
        ) : (
          "–"
        ),
    },
    { title: "Likely from", value: points("low"), onlyInCsv: true },
    { title: "Likely to", value: points("high"), onlyInCsv: true },
    { title: "Verdict", value: ({ comparison }) => VERDICTS[comparison.verdict], onlyInCsv: true },
  ];
  return (
    <Card title={TITLE} about="Compared with the holdout: shoppers who were picked at random to get no advice.">
      <div class="columns">
        {measures.map((one) => (
          <Verdict key={one.name} measure={one} />
        ))}
      </div>
      <Table label="Holdout" columns={columns} rows={measures} />
    </Card>
  );
}

function Verdict({ measure }: { measure: Measure }) {
  const { verdict, relative_change: change } = measure.comparison;
  const isClear = change && (verdict === "higher" || verdict === "lower");
  return (
    <div class="stat comparison">
      <div class="row">
        <span class="soft grow">{measure.name}</span>
        {isClear && <Badge tone={toneOf(measure)}>{VERDICTS[verdict]}</Badge>}
      </div>
      <b>{isClear ? percent(change.estimate) : VERDICTS[verdict]}</b>
      <span class="soft">
        {change
          ? `Likely range: ${percent(change.low)} to ${percent(change.high)}`
          : "There are too few orders to give a range."}
      </span>
      {change && <Range interval={change} reach={Math.max(0.5, -change.low, change.high)} tone={toneOf(measure)} />}
    </div>
  );
}
