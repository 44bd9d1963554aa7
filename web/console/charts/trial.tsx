// What a chart advises one body, and whom it serves.

import { useState } from "preact/hooks";
import type { Schema } from "../../base/api.ts";
import { type Chart, useTypedLoad } from "../api.ts";
import { plainly } from "../errors.ts";
import { route } from "../route.ts";
import { Select, Text } from "../ui/controls.tsx";
import { Await, Card, Lines } from "../ui/layout.tsx";
import { Bar } from "../ui/plots.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { rounded, sentenceCase, share, signed, spoken } from "../words.ts";
import { preview } from "./draft.ts";
import { ITEM_ONLY } from "./grid.ts";

const EXAMPLES: Record<string, string> = { height: "168 or 5ft 6in", weight: "62 or 137lb", age: "years" };

export function Trial({ chart, isOff, replaces }: { chart: Chart; isOff: boolean; replaces?: string }) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [product, setProduct] = useState(route().query.product ?? "");
  const points = [...new Set(["height", "weight", ...Object.keys({ ...chart.body, ...chart.garment })])].filter(
    (point) => !ITEM_ONLY.includes(point),
  );
  const given = points
    .filter((point) => typed[point]?.trim())
    .map((point) => [point, point === "age" ? Number(typed[point]) : typed[point]]);
  const body = { ...Object.fromEntries(given), sex: chart.sex ? undefined : typed.sex || undefined };
  const answer = useTypedLoad(
    !isOff && given.length ? { garment: chart, replaces, body, product: product.trim() || undefined } : null,
    preview,
  );
  return (
    <Card
      title="Try it on a body"
      about={`Give any of these to see what a shopper is told${replaces ? ", with any automatic correction" : ""}.`}
    >
      <div class="fields narrow">
        {!chart.sex && (
          <Select
            label="Sex"
            blank="Not said"
            choices={[
              ["female", "Female"],
              ["male", "Male"],
            ]}
            value={typed.sex}
            onChange={(sex) => setTyped({ ...typed, sex: sex ?? "" })}
          />
        )}
        {points.map((point) => (
          <Text
            key={point}
            label={sentenceCase(point)}
            placeholder={EXAMPLES[point] ?? "cm, or 34in"}
            value={typed[point] ?? ""}
            onChange={(text) => setTyped({ ...typed, [point]: text })}
          />
        ))}
        {replaces && <Text label="Product id" placeholder="Optional" value={product} onChange={setProduct} />}
      </div>
      <div aria-live="polite">
        {!isOff && given.length > 0 && (
          <Await loaded={answer}>{({ advice }) => advice && <Advice advice={advice} />}</Await>
        )}
      </div>
    </Card>
  );
}

function Advice({ advice }: { advice: Schema["Advice"] }) {
  const columns: Column<Schema["SizeFit"]>[] = [
    { title: "Size", value: ({ size }) => size, show: ({ size }) => <b>{size}</b> },
    { title: "Chance", value: ({ probability }) => share(probability), isNumber: true },
    ...Object.keys(advice.sizes[0]?.points ?? {}).map((point) => ({
      title: sentenceCase(point),
      value: ({ points: { [point]: fit } }: Schema["SizeFit"]) =>
        fit && `${sentenceCase(fit.label.replace("just fit", "fits"))} (${signed(fit.ease)})`,
    })),
  ];
  return (
    <>
      <div class="verdict">
        {advice.size && <b>{advice.size}</b>}
        <p class="strong">{advice.summary}</p>
      </div>
      {advice.sizes.length > 0 && <Table label="Advice" columns={columns} rows={advice.sizes.slice(0, 3)} />}
      <p class="hint">{["In brackets is the room to spare, in cm.", ...advice.assumed.map(plainly)].join(" ")}</p>
    </>
  );
}

export function Coverage({ chart, coverage: { served, sizes, gaps } }: { chart: Chart; coverage: Schema["Coverage"] }) {
  const who = chart.sex ? { female: "women", male: "men" }[chart.sex] : "people";
  const most = Math.max(...Object.values(sizes));
  const columns: Column<string>[] = [
    { title: "Size", value: (size) => size },
    {
      title: `% of ${who}`,
      value: (size) => rounded((sizes[size] ?? 0) * 100),
      show: (size) => (
        <div class="with-bar">
          <span>{share(sizes[size] ?? 0)}</span>
          <Bar part={(sizes[size] ?? 0) / most} />
        </div>
      ),
    },
  ];
  return (
    <>
      <p>
        <b class="big">{share(served)}</b> of {who} can wear one of its sizes.
      </p>
      <Lines
        lines={gaps.map(
          (gap) =>
            `For ${share(gap.share)}, the nearest size is ${gap.size}, and it is too ${gap.problem} at the ${spoken(gap.point)}.`,
        )}
      />
      <Table label="Shares by size" columns={columns} rows={chart.sizes} pageSize={10} />
    </>
  );
}
