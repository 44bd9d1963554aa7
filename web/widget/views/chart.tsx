// The shop's own size chart, in the shopper's units.

import { nameOf, unitFor, unitName } from "../fields.ts";
import { inBoxes } from "../quantities.ts";
import { type Guide, useWidget } from "../session.ts";
import { Button, Sheet, UnitSwitch } from "./parts.tsx";

export function Chart() {
  const { say, go } = useWidget();
  return (
    <Sheet title={say("chart")}>
      <Tables />
      <Button act={() => go("home")}>{say("back")}</Button>
    </Sheet>
  );
}

export function Tables() {
  const { say, guide } = useWidget();
  return (
    <>
      <UnitSwitch />
      <Table caption={say("chart_body")} columns={guide.chart.body} />
      <Table caption={say("chart_garment")} columns={guide.chart.garment} />
    </>
  );
}

function Table({ caption, columns }: { caption: string; columns: Guide["chart"]["body"] }) {
  const session = useWidget();
  const { say, guide, units, label, advice } = session;
  const points = Object.keys(columns);
  if (!points.length) return null;
  const cell = (point: string, ends: (number | null)[] = []) => {
    const write = (end: number) =>
      point === "height" && units === "imperial" && guide.kind !== "children"
        ? `${inBoxes(Math.round(end / 2.54) * 2.54, ["ft", "in"], say.language).join("′")}″`
        : inBoxes(end, [unitFor(session, point)], say.language)[0];
    const [low, high] = ends.map((end) => (end == null ? undefined : write(end)));
    return low && high ? [...new Set([low, high])].join("–") : low ? `≥ ${low}` : high && `≤ ${high}`;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table
    <section class="table" tabIndex={0} aria-label={caption}>
      <table>
        <caption class="caption">{caption}</caption>
        <thead>
          <tr>
            <th scope="col">{say("name_size")}</th>
            {points.map((point) => (
              <th scope="col" key={point}>
                {nameOf(session, point)} <small>{unitName(session, unitFor(session, point))}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {guide.sizes.map((size, at) => (
            <tr key={size} aria-current={size === advice?.size}>
              <th scope="row">
                {label(size)} <small>{guide.names[size]?.filter((name) => name !== label(size)).join(", ")}</small>
              </th>
              {points.map((point) => (
                <td key={point}>{cell(point, columns[point]?.[at])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
