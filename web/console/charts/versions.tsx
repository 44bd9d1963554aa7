// A live chart's automatic correction and its versions, and going back to one.

import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { allPages, call, type LiveChart, useLoad, type Version } from "../api.ts";
import { confirmed, draftOf } from "../state.ts";
import { Button, DialogForm, Tick } from "../ui/controls.tsx";
import { Await, Badge, Callout, Card, Dialog, Problem } from "../ui/layout.tsx";
import { type Column, Table, timeColumn } from "../ui/table.tsx";
import { correction, counted, moment, SEXES, sentenceCase, spoken } from "../words.ts";
import { FiguresTable } from "./figures.tsx";
import { columnTitle, gridOf } from "./grid.ts";

const AUTHORS = { merchant: "Your team", recalibration: "easefit, from orders", restore: "Restored" };

/** All that a version says, each under a name that she would know it by. */
function facts({ garment: chart, learned, pinned }: Version) {
  if (!chart) return new Map<string, string>();
  const { columns, rows } = gridOf(chart, 2);
  return new Map([
    ["Name", chart.name ?? ""],
    ["Sizes", chart.sizes.join(", ")],
    ["Category", sentenceCase(chart.category ?? "")],
    ["Cut for", SEXES.find(([sex]) => sex === chart.sex)?.[1] ?? "Anyone"],
    ["Cut", sentenceCase(chart.cut ?? "regular")],
    ["Stretch", `${chart.stretch ?? 0}%`],
    ["Style tags", (chart.tags ?? []).map(spoken).join(", ")],
    ["Runs, as you set it", correction({ runs: chart.runs })],
    ["Automatic correction", correction(learned)],
    ["Further corrections", pinned ? "Paused" : "On"],
    ...rows.flatMap(({ size, aliases, cells }): [string, string][] => [
      [`Other names for ${size}`, aliases],
      ...columns.map((column, at): [string, string] => [`${columnTitle(column)} for ${size}`, cells[at] ?? ""]),
    ]),
  ]);
}

function differences(from: Version, to: Version) {
  const [before, after] = [facts(from), facts(to)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((what) => ({ what, before: before.get(what) ?? "", after: after.get(what) ?? "" }))
    .filter((one) => one.before !== one.after);
}

function summary(version: Version, previous?: Version) {
  if (!version.garment) return "Deleted";
  if (!previous?.garment) return "Published";
  const [first, ...rest] = differences(previous, version);
  if (!first) return version.author === "recalibration" ? "The automatic correction was refined" : "No figure changed";
  return `${first.what}: from ${first.before || "nothing"} to ${first.after || "nothing"}${rest.length ? `, and ${counted(rest.length, "other change")}` : ""}`;
}

export const setPaused = (id: string, pinned: boolean) =>
  call("put", "/v1/garments/{garment}/pin", { ids: [id], body: { pinned } });

export function Correction({ live }: { live: LiveChart }) {
  const action = useAction();
  const toggle = async () => {
    await setPaused(live.id, !live.pinned);
    confirmed(
      `chart/${live.id}`,
      live.pinned
        ? "Automatic corrections are on again."
        : "Automatic corrections are paused. The chart stays as it is now.",
    );
  };
  return (
    <Card
      title="Automatic corrections"
      about={
        live.pinned
          ? "They are paused, so orders and returns do not change this chart’s advice. Resume them to let easefit learn again."
          : "easefit adjusts its advice when orders and returns show that this chart runs small or large. Your figures stay as you wrote them."
      }
      actions={
        <Button isBusy={action.isBusy} onClick={() => action.run(toggle)}>
          {live.pinned ? "Resume corrections" : "Pause corrections"}
        </Button>
      }
    >
      <p>
        <Badge tone={live.pinned ? "plain" : "good"}>{live.pinned ? "Paused" : "On"}</Badge>{" "}
        {live.learned ? (
          <>
            Now allowing for: {correction(live.learned)}. <a href="#fit">See the evidence</a>
          </>
        ) : (
          "Nothing is being corrected."
        )}
      </p>
      <Problem error={action.error} />
    </Card>
  );
}

export function Versions({ live }: { live: LiveChart }) {
  const versions = useLoad(
    live.id,
    (id) =>
      allPages((after) =>
        call("get", "/v1/garments/{garment}/versions", {
          ids: [id],
          query: { after: after ? Number(after) : undefined, limit: 200 },
        }),
      ) as Promise<Version[]>,
  );
  const [shown, setShown] = useState<Version>();
  const previous = ({ version }: Version) => versions.value?.find((one) => one.version === version - 1);
  const columns: Column<Version>[] = [
    {
      title: "Version",
      value: ({ version }) => version,
      show: ({ version }) => (
        <span class="nowrap">
          {version} {version === live.version && <Badge tone="good">Live</Badge>}
        </span>
      ),
    },
    timeColumn("Made", ({ created }) => created),
    { title: "By", value: ({ author = "merchant" }) => AUTHORS[author] },
    { title: "What changed", value: (one) => summary(one, previous(one)) },
    {
      title: "View",
      isNumber: true,
      show: (one) =>
        one.garment && (
          <Button label={`View version ${one.version}`} onClick={() => setShown(one)}>
            View
          </Button>
        ),
    },
  ];
  return (
    <Card title="History">
      <Await loaded={versions}>
        {(rows) => <Table label="Versions" columns={columns} rows={rows} keyOf={(one) => one.version} pageSize={10} />}
      </Await>
      {shown && (
        <VersionDialog version={shown} previous={previous(shown)} live={live} onClose={() => setShown(undefined)} />
      )}
    </Card>
  );
}

function Differences({
  label,
  from,
  to,
  titles,
}: {
  label: string;
  from: Version;
  to: Version;
  titles: [string, string];
}) {
  const rows = differences(from, to);
  const columns: Column<(typeof rows)[number]>[] = [
    { title: "What", value: ({ what }) => what },
    { title: titles[0], value: ({ before }) => before },
    { title: titles[1], value: ({ after }) => after, show: ({ after }) => <b>{after}</b> },
  ];
  return (
    <>
      <h3>{label}</h3>
      {rows.length ? (
        <Table label={label} columns={columns} rows={rows} pageSize={10} />
      ) : (
        <p class="soft">No figure or detail differs.</p>
      )}
    </>
  );
}

function VersionDialog({
  version,
  previous,
  live: opened,
  onClose,
}: {
  version: Version;
  previous?: Version;
  live: LiveChart;
  onClose(): void;
}) {
  const [live] = useState(opened); // a restore replaces only the version that she compared it with
  const [pinned, setPinned] = useState(true);
  const path = `chart/${live.id}`;
  const [draft, setDraft] = draftOf(path);
  const title = `Version ${version.version}, of ${moment(version.created)}`;
  const history = (
    <>
      {previous?.garment && (
        <Differences label="What this version changed" from={previous} to={version} titles={["Before", "After"]} />
      )}
      <h3>Its figures</h3>
      {version.garment && <FiguresTable chart={version.garment} />}
    </>
  );
  if (version.version === live.version)
    return (
      <Dialog wide title={title} onClose={onClose}>
        {history}
      </Dialog>
    );
  const restore = async () => {
    await call("post", "/v1/garments/{garment}/restore", {
      ids: [live.id],
      body: { version: version.version, pinned },
      version: live.version,
    });
    setDraft(null);
    confirmed(
      path,
      `Version ${version.version} is live again${pinned ? ", and automatic corrections are paused" : ""}.`,
    );
  };
  return (
    <DialogForm wide title={title} submit="Restore this version" onSubmit={restore} onClose={onClose}>
      <Differences
        label="What restoring it would change"
        from={live}
        to={{ ...version, pinned }}
        titles={["Live now", "After restoring"]}
      />
      <Tick
        label="Pause automatic corrections"
        hint="Otherwise easefit may correct this version again tomorrow."
        value={pinned}
        onChange={setPinned}
      />
      {history}
      {Boolean(draft) && <Callout tone="warn">Restoring discards your unsaved changes to this chart.</Callout>}
    </DialogForm>
  );
}
