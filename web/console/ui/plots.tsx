// Small SVG plots. Each stands beside a table of the same figures.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Schema } from "../../base/api.ts";
import { count, rounded } from "../words.ts";
import { Table } from "./table.tsx";

export const Bar = ({ part }: { part: number }) => (
  <svg class="bar" aria-hidden="true">
    <rect class="track" width="100%" height="100%" rx="4" />
    <rect width={`${Math.min(1, part || 0) * 100}%`} height="100%" rx="4" />
  </svg>
);

/** An estimate and its interval, on a scale from −`reach` to +`reach`. */
export function Range({ interval, reach, tone }: { interval: Schema["Interval"]; reach: number; tone: string }) {
  const x = (value: number) => `${50 + 46 * Math.max(-1, Math.min(1, value / reach))}%`;
  return (
    <svg class={`range ${tone}`} aria-hidden="true">
      <line class="axis" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="zero" x1="50%" x2="50%" y1="0" y2="100%" />
      <line class="interval" x1={x(interval.low)} x2={x(interval.high)} y1="50%" y2="50%" />
      <circle cx={x(interval.estimate)} cy="50%" r="4.5" />
    </svg>
  );
}

function useWidth() {
  const [box, [width, setWidth]] = [useRef<HTMLDivElement>(null), useState(0)];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, width] as const;
}

/** Round numbers from zero to just past the highest figure. */
function ticks(highest: number) {
  const rough = Math.max(highest / 4, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((one) => one * power >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(highest / step)) + 1 }, (_, at) => at * step);
}

interface LinesProps<Point> {
  label: string;
  points: Point[];
  when: { title: string; value(point: Point): string; show(point: Point): string };
  /** A null leaves a gap in the line. */
  series: { title: string; value(point: Point): number | null }[];
  unit?: string;
  /** The last point includes today. It is drawn faintly, or it would look like a fall. */
  isOngoing: boolean;
}

const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [200, 10, 176, 46, 10];

export function LinePlot<Point>({ label, points, when, series, unit = "", isOngoing }: LinesProps<Point>) {
  const [box, width] = useWidth();
  const [pointed, setPointed] = useState<number>();
  const levels = ticks(Math.max(0, ...series.flatMap(({ value }) => points.map((point) => value(point) ?? 0))));
  const step = Math.max(0, width - LEFT - RIGHT) / Math.max(1, points.length - 1);
  const x = (at: number) => LEFT + at * step;
  const y = (value: number) => BOTTOM - (value / (levels.at(-1) ?? 1)) * (BOTTOM - TOP);
  const path = (values: (number | null)[]) =>
    values
      .map((value, at) => (value === null ? "" : `${values[at - 1] == null ? "M" : "L"}${x(at)} ${y(value)}h0`))
      .join("");
  const labelEvery = Math.ceil(80 / (step || 80));
  const said = (value: number | null) => (value === null ? "–" : count(rounded(value)) + unit);
  const point = pointed === undefined ? undefined : points[pointed];
  return (
    <div class="plot" ref={box}>
      <div class="legend">
        {series.map(({ title, value }, at) => (
          <span key={title} class={`series-${at}`}>
            {title} {point && <b>{said(value(point))}</b>}
          </span>
        ))}
        {point && (
          <b>
            {when.show(point)}
            {isOngoing && point === points.at(-1) && ", so far"}
          </b>
        )}
      </div>
      <svg
        height={HEIGHT}
        role="img"
        aria-label={`${label}. The figures follow in a table.`}
        onPointerMove={(event) =>
          setPointed(Math.round((event.clientX - event.currentTarget.getBoundingClientRect().left - LEFT) / step))
        }
        onPointerLeave={() => setPointed(undefined)}
      >
        {levels.map((level) => (
          <g key={level}>
            <line class="axis" x1={LEFT} x2="100%" y1={y(level)} y2={y(level)} />
            <text x={LEFT - 8} y={y(level) + 4} text-anchor="end">
              {level.toLocaleString("en", { notation: "compact" }) + unit}
            </text>
          </g>
        ))}
        {points.map(
          (one, at) =>
            at % labelEvery === 0 &&
            x(at) < width - 24 && (
              <text key={at} x={x(at)} y={HEIGHT - 4} text-anchor="middle">
                {when.show(one)}
              </text>
            ),
        )}
        {point && <line class="zero" x1={x(pointed ?? 0)} x2={x(pointed ?? 0)} y1={TOP} y2={BOTTOM} />}
        {series.map(({ title, value }, at) => (
          <g key={title} class={`series-${at}`}>
            {isOngoing && <path class="ongoing" d={path(points.map(value))} />}
            <path d={path(points.slice(0, isOngoing ? -1 : undefined).map(value))} />
          </g>
        ))}
      </svg>
      <details>
        <summary>Show the figures</summary>
        <Table
          label={label}
          rows={points}
          columns={[
            when,
            ...series.map(({ title, value }) => ({
              title: unit ? `${title}, ${unit}` : title,
              isNumber: true,
              value: (one: Point) => (value(one) === null ? null : rounded(value(one) ?? 0)),
            })),
          ]}
        />
      </details>
    </div>
  );
}
