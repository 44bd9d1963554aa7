// What easefit changed or proposes, and her say in it.

import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { isRefusal, type Schema } from "../../base/api.ts";
import { allPages, call, chartName, type Loaded, type Shop, useGet, useLoad } from "../api.ts";
import { ChartLink } from "../charts/list.tsx";
import { setPaused } from "../charts/versions.tsx";
import { Mistake, plainly } from "../errors.ts";
import { route } from "../route.ts";
import { confirmed, type Notice } from "../state.ts";
import { Button } from "../ui/controls.tsx";
import { Await, Badge, Card, Dialog, Empty, Problem, type Tone } from "../ui/layout.tsx";
import { type Column, Table, timeColumn } from "../ui/table.tsx";
import { correction, counted, day, moment, sentenceCase, share } from "../words.ts";
import { evidence } from "./findings.tsx";
import { FitFrame, OUTCOMES, outcomes } from "./frame.tsx";

type Change = Schema["LearnedChange"];
type Result = Schema["Result"];

const STATES: Record<Change["state"], [Tone, string]> = {
  waiting: ["warn", "Waiting for you"],
  live: ["good", "Live"],
  replaced: ["plain", "Replaced"],
  undone: ["plain", "Undone"],
  rejected: ["plain", "Rejected"],
  paused: ["info", "Held back"],
};

/** A run's id is the time that it started, such as 20260131T020000000Z. */
const dayOf = ({ run }: Result) => run.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3");
const effect = ({ changes_size: impact }: Result) =>
  impact ? `Changes the size for ${share(impact.share)} of shoppers.` : "";
const grounds = (result: Result) =>
  `From ${counted(result.counts?.orders ?? 0, "order")}: ${evidence(result.counts)}. ${effect(result)}`;
const summaryOf = ({ summary }: Result) => plainly(summary).replaceAll("with no tape", "who give no measurements");

/** Each says what it did on the page that it was done from, with the way back. */
function verbs({ name, result }: Change) {
  const [path, ids] = [route().path, [result.run, result.garment]];
  const outOfDate = (error: unknown) => {
    throw isRefusal(error, "conflict")
      ? new Mistake("The chart or its orders have changed since. Choose “Learn from orders now” for a fresh look.")
      : error;
  };
  const say = (text: string, label: string, run: () => Promise<unknown>, more?: Partial<Notice>) =>
    confirmed(path, text, { action: { label, run }, ...more });
  const takeBack = () => call("post", "/v1/recalibrations/{run}/garments/{garment}/undo", { ids }).catch(outOfDate);
  const decide = (approve: boolean) =>
    call("post", "/v1/recalibrations/{run}/garments/{garment}/decision", { ids, body: { approve } }).catch(outOfDate);
  const resume = async () => {
    await setPaused(result.garment, false);
    confirmed(path, `Automatic corrections of ${name} are on again, from the next time that easefit learns.`);
  };
  const undo = async () => {
    await takeBack();
    say(`Undid the correction of ${name}.`, "Resume corrections", resume, {
      details: ["Its automatic corrections are paused, so that the same one is not made again."],
    });
  };
  const reopen = async () => {
    await takeBack();
    confirmed(path, `The correction of ${name} is waiting for you again.`);
  };
  const approve = () =>
    decide(true).then(() =>
      say(`Approved. Shoppers get the corrected advice for ${name} within a minute.`, "Undo", undo),
    );
  const reject = () => decide(false).then(() => say(`Rejected. ${name} stays as it is.`, "Undo", reopen));
  return { approve, reject, undo, reopen, resume };
}

function Actions({ change, isPaused, isStale }: { change: Change; isPaused?: boolean; isStale: boolean }) {
  const action = useAction();
  const { approve, reject, undo, reopen, resume } = verbs(change);
  const button = (text: string, run: () => Promise<unknown>, look?: "primary") => (
    <Button
      look={look}
      label={`${text}: ${change.name}`}
      isOff={isStale || action.isBusy}
      onClick={() => action.run(run)}
    >
      {text}
    </Button>
  );
  const { state } = change;
  return (
    <div class="stack tight">
      <div class="row end">
        {state === "waiting" && button("Reject", reject)}
        {state === "waiting" && button("Approve", approve, "primary")}
        {state === "live" && button("Undo", undo)}
        {state === "rejected" && button("Reconsider", reopen)}
        {(state === "paused" || state === "undone") && isPaused && button("Resume corrections", resume)}
      </div>
      <Problem error={action.error} />
    </div>
  );
}

const keyOf = ({ result }: Change) => `${result.run} ${result.garment}`;

export function Waiting({ shop, changes }: { shop: Shop; changes: Loaded<Change[]> }) {
  const waiting = changes.value?.filter(({ state }) => state === "waiting") ?? [];
  if (changes.error) return <Problem error={changes.error} retry={changes.retry} />;
  return waiting.length ? (
    <Card
      title="Waiting for your approval"
      about="Shoppers’ advice changes only if you approve. Your charts’ figures stay as they are."
    >
      <ul class="items" aria-busy={changes.isStale}>
        {waiting.map((change) => (
          <li key={keyOf(change)}>
            <div class="grow">
              <p class="strong">
                <ChartLink shop={shop} id={change.result.garment} />
              </p>
              <p>{summaryOf(change.result)}</p>
              <p class="hint">{grounds(change.result)}</p>
            </div>
            <Actions change={change} isStale={changes.isStale} />
          </li>
        ))}
      </ul>
    </Card>
  ) : null;
}

export function ChangesPage(shop: Shop) {
  const changes = useGet("/v1/changes");
  const isPaused = ({ result }: Change) => shop.charts.find(({ id }) => id === result.garment)?.pinned;
  const columns: Column<Change>[] = [
    {
      title: "Chart",
      value: ({ name }) => name,
      show: ({ result }) => (
        <div class="titled">
          <ChartLink shop={shop} id={result.garment} />
          <span class="hint">{day(dayOf(result))}</span>
        </div>
      ),
    },
    { title: "Date", value: ({ result }) => dayOf(result), onlyInCsv: true },
    {
      title: "Status",
      value: ({ state }) => STATES[state][1],
      show: ({ state }) => <Badge tone={STATES[state][0]}>{STATES[state][1]}</Badge>,
    },
    {
      title: "What was found",
      value: ({ result }) => `${summaryOf(result)} ${grounds(result)}`,
      show: ({ state, result }) => (
        <>
          <p>{summaryOf(result)}</p>
          <p class="hint">
            {grounds(result)} {state === "paused" && "Resume this chart’s corrections to let easefit make it."}
          </p>
        </>
      ),
    },
    {
      title: "Action",
      isNumber: true,
      show: (change) => (
        <Actions key={keyOf(change)} change={change} isPaused={isPaused(change)} isStale={changes.isStale} />
      ),
    },
  ];
  const about = shop.store.settings.approve_changes
    ? "easefit asks you before it corrects a chart."
    : "easefit corrects charts by itself, and you can undo each correction.";
  return (
    <FitFrame>
      {!changes.error && <Waiting shop={shop} changes={changes} />}
      <Card
        title="Corrections so far"
        about={
          <>
            {about} <a href="#setup/settings">Change this</a>
          </>
        }
      >
        <Await loaded={changes}>
          {(all) => {
            const rows = all.filter(({ state }) => state !== "waiting");
            return rows.length ? (
              <Table label="Corrections" columns={columns} rows={rows} pageSize={10} />
            ) : (
              <Empty icon="fit" title="No chart has been corrected" />
            );
          }}
        </Await>
      </Card>
      <Runs shop={shop} />
    </FitFrame>
  );
}

function Runs({ shop }: { shop: Shop }) {
  const runs = useGet("/v1/recalibrations", { query: { limit: 30 } });
  const [shown, setShown] = useState<Schema["Run"]>();
  const columns: Column<Schema["Run"]>[] = [
    timeColumn("When", ({ started }) => started),
    { title: "Started by", value: ({ trigger }) => (trigger === "schedule" ? "The daily schedule" : "Your team") },
    { title: "Charts", value: (run) => (run.status === "finished" ? outcomes(run) : sentenceCase(run.status)) },
    {
      title: "Details",
      isNumber: true,
      show: (run) =>
        Boolean(run.garments) && (
          <Button label={`Details of ${moment(run.started)}`} onClick={() => setShown(run)}>
            Details
          </Button>
        ),
    },
  ];
  return (
    <Card title="When easefit learned">
      <Await loaded={runs}>
        {({ items }) =>
          items.length ? (
            <Table label="Learning history" columns={columns} rows={items} pageSize={5} />
          ) : (
            <p class="soft">It has not had the chance yet.</p>
          )
        }
      </Await>
      {shown && <RunDialog shop={shop} run={shown} onClose={() => setShown(undefined)} />}
    </Card>
  );
}

function RunDialog({ shop, run, onClose }: { shop: Shop; run: Schema["Run"]; onClose(): void }) {
  const results = useLoad(run.id, (id) =>
    allPages((after) => call("get", "/v1/recalibrations/{run}/garments", { ids: [id], query: { after } })),
  );
  const columns: Column<Result>[] = [
    { title: "Chart", value: ({ garment }) => chartName(shop, garment) },
    { title: "Outcome", value: ({ status }) => OUTCOMES[status] },
    { title: "Correction before", value: ({ before }) => correction(before) },
    { title: "After", value: ({ after }) => (after ? correction(after) : "The same") },
    { title: "Why", value: (result) => `${summaryOf(result)} ${effect(result)}` },
  ];
  return (
    <Dialog wide title={`What easefit learned on ${moment(run.started)}`} onClose={onClose}>
      <Await loaded={results}>
        {(rows) => <Table label="What was learned" columns={columns} rows={rows} pageSize={10} />}
      </Await>
    </Dialog>
  );
}
