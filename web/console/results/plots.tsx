// The results over time.

import type { Schema } from "../../base/api.ts";
import { Card, Empty, Stat } from "../ui/layout.tsx";
import { LinePlot } from "../ui/plots.tsx";
import { count, day, isoDay, moment, rate } from "../words.ts";
import { byWeek, type Count, type Stretch } from "./figures.ts";

type Results = Schema["Results"];

const FEWEST_FOR_A_RATE = 20; // orders; with fewer, a plotted rate is mostly noise
const MOST_DAYS = 45; // of a daily plot

/** The days before anything was counted are left out, or a new store's plots would be mostly zeros. */
export function timeline({ days, end }: Results) {
  const first = days.findIndex((one) => one.views + one.answers + one.orders > 0);
  const shown = days.slice(-7 * Math.ceil((days.length - first) / 7)); // in whole weeks
  const isWeekly = shown.length > MOST_DAYS;
  const points: Stretch[] = isWeekly ? byWeek(shown) : shown;
  const when = {
    title: isWeekly ? "Week from" : "Day",
    value: (one: Stretch) => one.day,
    show: (one: Stretch) => day(one.day, null),
  };
  return { each: isWeekly ? "Each week" : "Each day", axis: { points, when, isOngoing: end >= isoDay(new Date()) } };
}

const line = (title: string, name: Count) => ({ title, value: (one: Stretch) => one[name] });

export const UsePlot = ({ results }: { results: Results }) => (
  <LinePlot
    label="Use of the button"
    {...timeline(results).axis}
    series={[line("Opens", "opens"), line("Answers", "answers"), line("Sizes chosen", "chosen")]}
  />
);

export function Plots({ results }: { results: Results }) {
  const { totals, orders_as_of } = results;
  const { each, axis } = timeline(results);
  const rateLine = (title: string, part: Count, whole: Count) => ({
    title,
    value: (one: Stretch) => (one[whole] < FEWEST_FOR_A_RATE ? null : (100 * one[part]) / one[whole]),
  });
  const returns = [
    rateLine("All orders", "settled_size_returns", "settled"),
    rateLine("In the advised size", "followed_size_returns", "followed_settled"),
  ];
  const step = (label: string, name: Count, of: Count, what: string) => (
    <Stat label={label} value={count(totals[name])}>
      {totals[name] <= totals[of] && `${rate(totals[name], totals[of])} of ${what}`}
    </Stat>
  );
  return (
    <>
      <Card title="How shoppers use the button" about={`${each}. A product page counts once for each step.`}>
        <div class="stats">
          <Stat label="Views" value={count(totals.views)}>
            Pages with the button
          </Stat>
          {step("Opens", "opens", "views", "views")}
          {step("Answers", "answers", "views", "views")}
          {step("Sizes chosen", "chosen", "answers", "answers")}
        </div>
        <div class="columns">
          <LinePlot label="Views" {...axis} series={[line("Views", "views")]} />
          <UsePlot results={results} />
        </div>
      </Card>
      <div class="columns">
        <Card
          title="Orders"
          about={
            orders_as_of
              ? `${each}, as counted on ${moment(orders_as_of)}.`
              : "Orders are counted when easefit learns from them, once a day."
          }
        >
          <LinePlot
            label="Orders over time"
            {...axis}
            series={[
              line("All orders", "orders"),
              line("After advice", "advised_orders"),
              line("In the advised size", "followed"),
            ]}
          />
        </Card>
        <Card title="Returned because of size" about={`${each}, once its orders are past the return window.`}>
          {axis.points.some((one) => one.settled >= FEWEST_FOR_A_RATE) ? (
            <LinePlot label="Size-related returns" {...axis} series={returns} unit="%" />
          ) : (
            <Empty icon="results" title="Too few orders to plot">
              <p class="soft">A point needs {FEWEST_FOR_A_RATE} orders that are past the return window.</p>
            </Empty>
          )}
        </Card>
      </div>
    </>
  );
}
