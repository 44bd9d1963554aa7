// The first run's checklist, which ticks itself, and then what needs her attention.

import { useEffect } from "preact/hooks";
import { type Got, type Shop, useGet } from "./api.ts";
import { lastDays } from "./results/figures.ts";
import { Holdout } from "./results/holdout.tsx";
import { Headlines } from "./results/page.tsx";
import { timeline, UsePlot } from "./results/plots.tsx";
import { link } from "./route.ts";
import { Icon } from "./ui/icons.tsx";
import { Await, Badge, Card, Page } from "./ui/layout.tsx";
import { Bar } from "./ui/plots.tsx";
import { counted, day } from "./words.ts";

type Totals = Got<"/v1/catalogue">["totals"];
type Progress = Got<"/v1/progress">;

const POLL = 10_000; // ms

function steps({ store, charts }: Shop, { mapped = 0, unmapped = 0 }: Totals, progress: Progress) {
  const origins = store.settings.origins ?? [];
  return [
    {
      title: "Add your size charts",
      todo: "Paste a chart, or drop in a spreadsheet or your saved size-guide page.",
      done: charts.length > 0 && `${counted(charts.length, "chart")} published.`,
      action: ["chart", "Add a chart"],
    },
    {
      title: "Import your products",
      todo: "Use Shopify’s or WooCommerce’s product export, or a Google feed, as it is.",
      done: mapped + unmapped > 0 && `${counted(mapped + unmapped, "product")} imported.`,
      action: ["products/import", "Import products"],
    },
    {
      title: "Give products their charts",
      todo: "A product takes the chart that is named like its type. Rules cover the rest.",
      done:
        mapped > 0 &&
        `${counted(mapped, "product has", "products have")} a chart${unmapped ? `, and ${counted(unmapped, "has", "have")} none` : ""}.`,
      isPartial: unmapped > 0,
      action: unmapped ? ["products?status=unmapped", "Choose their charts"] : ["products", "Go to products"],
    },
    {
      title: "Enter your shop’s address",
      todo: "The button appears only on the addresses that you list.",
      done: (origins.length > 0 || progress.first_viewed) && (origins.join(", ") || "It is on easefit’s own pages."),
      action: ["setup", "Enter the address"],
    },
    {
      title: "Put the button on your product page",
      todo: "Paste one snippet into your theme, and open a product. This ticks itself when the button is seen.",
      done: progress.first_viewed && `First seen on ${day(progress.first_viewed)}.`,
      action: ["setup", "Get the snippet"],
    },
    {
      title: "Advise your first shopper",
      todo: "Nothing to do here. You can be the first: choose “Find my size” in your shop.",
      done: progress.first_advised && `Advised on ${day(progress.first_advised)}.`,
    },
    {
      title: "Send your orders and returns",
      todo: "easefit learns from them which products run small or large, and counts what it earns you.",
      done:
        progress.has_orders &&
        (progress.first_order
          ? `Orders since ${day(progress.first_order)}.`
          : "easefit will learn from them within a day."),
      action: ["fit/orders", "Send orders"],
    },
  ];
}

export function HomePage(shop: Shop) {
  const catalogue = useGet("/v1/catalogue", { query: { limit: 0 } });
  const progress = useGet("/v1/progress");
  const since = progress.value?.first_advised;
  const isLive = Boolean(since);
  useEffect(() => {
    const timer = isLive || progress.isStale ? 0 : setTimeout(progress.retry, POLL);
    return () => clearTimeout(timer);
  }, [isLive, progress.isStale]);
  return (
    <Page
      title={isLive ? "Home" : "Welcome to easefit"}
      about={isLive ? "The last 90 days, and what needs you." : "A few steps put “Find my size” on your product pages."}
    >
      {since && <Overview since={since} unmapped={catalogue.value?.totals.unmapped ?? 0} />}
      <Await loaded={catalogue}>
        {({ totals }) => (
          <Await loaded={{ ...progress, isStale: false }}>
            {(seen) => <Checklist all={steps(shop, totals, seen)} />}
          </Await>
        )}
      </Await>
    </Page>
  );
}

function Checklist({ all }: { all: ReturnType<typeof steps> }) {
  const done = all.filter((step) => step.done).length;
  const next = all.find((step) => !step.done && step.action);
  if (done === all.length) return null;
  return (
    <Card
      title="Getting started"
      actions={
        <>
          <span class="soft nowrap">
            {done} of {all.length} done
          </span>
          <Bar part={done / all.length} />
        </>
      }
    >
      <ol class="items">
        {all.map((step, at) => (
          <li key={step.title}>
            <span class={step.done ? "step done" : "step"}>
              {step.done ? (
                <>
                  <Icon name="tick" />
                  <span class="unseen">Done:</span>
                </>
              ) : (
                at + 1
              )}
            </span>
            <div class="grow">
              <p class="strong">{step.title}</p>
              <p class="soft">{step.done || step.todo}</p>
            </div>
            {(!step.done || step.isPartial) && step.action && (
              <a class={step === next ? "button primary" : "button"} href={`#${step.action[0]}`}>
                {step.action[1]}
              </a>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Overview({ unmapped, since }: { unmapped: number; since: string }) {
  const results = useGet("/v1/results", { query: lastDays(90) });
  const waiting = useGet("/v1/changes").value?.filter((change) => change.state === "waiting").length ?? 0;
  const each = results.value ? ` ${timeline(results.value).each} is one point.` : "";
  const tasks = [
    [
      waiting,
      `${counted(waiting, "correction is", "corrections are")} waiting for your approval.`,
      link("fit/changes"),
      "Review",
    ],
    [
      unmapped,
      `${counted(unmapped, "product has", "products have")} no chart, so no button.`,
      link("products", { status: "unmapped" }),
      "Choose charts",
    ],
  ] as const;
  return (
    <>
      <Await loaded={results}>{({ totals }) => <Headlines totals={totals} />}</Await>
      {waiting + unmapped > 0 && (
        <Card title="Needs your attention">
          <ul class="items">
            {tasks.map(
              ([number, text, href, label]) =>
                number > 0 && (
                  <li key={label}>
                    <Badge tone="warn">To do</Badge>
                    <p class="grow">{text}</p>
                    <a class="button" href={href}>
                      {label}
                    </a>
                  </li>
                ),
            )}
          </ul>
        </Card>
      )}
      {results.value?.holdout && <Holdout holdout={results.value.holdout} />}
      <Card
        title="Advice so far"
        about={`Your first shopper was advised on ${day(since)}.${each}`}
        actions={
          <a class="button" href="#results">
            See all results
          </a>
        }
      >
        {results.value && <UsePlot results={results.value} />}
      </Card>
    </>
  );
}
