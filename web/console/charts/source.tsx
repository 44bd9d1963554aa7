// Giving easefit a chart, and choosing among the charts of a page.

import { useAction } from "../../base/answer.ts";
import { isRefusal, type Schema } from "../../base/api.ts";
import { type Chart, call, type Shop } from "../api.ts";
import { explainFault } from "../errors.ts";
import { base64, slug } from "../files.ts";
import { runJob } from "../jobs.ts";
import { matchProducts } from "../products/rules.tsx";
import { draftOf, isWorking } from "../state.ts";
import { Area, Button, FileDrop, Form, Text } from "../ui/controls.tsx";
import { Badge, Card, Problem } from "../ui/layout.tsx";
import { counted } from "../words.ts";
import type { Source } from "./draft.ts";
import { sizeRange } from "./list.tsx";

interface PasteProps {
  text: string;
  onText(text: string): void;
  onSource(source: Source): void;
}

export function Paste({ text, onText, onSource }: PasteProps) {
  const action = useAction();
  const take = (file: File) =>
    action.run(async () => onSource({ file: file.name, data: await base64(file, file.name), lines: [] }));
  return (
    <>
      <FileDrop
        label="Choose a file, or drop it here"
        hint="A spreadsheet (CSV or XLSX), or a size-guide page saved from your browser (HTML). Markdown and JSON work too."
        onFile={take}
      />
      <Problem error={action.error} />
      <Form onSubmit={() => onSource({ text, lines: [] })}>
        <Area
          label="Or paste it from a spreadsheet or a web page"
          required
          rows={7}
          placeholder={"Size\tBust (cm)\tWaist (cm)\nS\t82-90\t66-74\nM\t90-98\t74-82"}
          value={text}
          onChange={onText}
        />
        <div class="row">
          <Button look="primary">Read it</Button>
        </div>
      </Form>
    </>
  );
}

type Listed = Schema["ListedChart"];

/** Each chart of a page is named for its title, or for its number too where that is missing or shared. */
export function listedId({ title, number }: Listed, all: Listed[], file = "chart") {
  const isUnique = all.filter((one) => slug(one.title) === slug(title)).length === 1;
  return isUnique && slug(title)
    ? slug(title)
    : `${slug(title) || slug(file.replace(/\.\w+$/, "")) || "chart"}-${number}`;
}

export const renamed = (one: Listed, name?: string): Listed =>
  name === undefined ? one : { ...one, title: name, garment: one.garment && { ...one.garment, name } };

const figuresOf = (chart?: Chart | null) => JSON.stringify([chart?.sizes, chart?.body, chart?.garment]);

interface PickerProps {
  shop: Shop;
  charts: Listed[];
  file?: string;
  /** A live chart takes its figures from just one of them. */
  isForOne: boolean;
  isStale: boolean;
  onPick(pick: string): void;
  onName(number: number, name: string): void;
}

const STATUSES = {
  ready: ["good", "Ready"],
  faulty: ["warn", "Needs a look"],
  clashing: ["warn", "Another chart has this name"],
  published: ["plain", "In your charts"],
} as const;

export function Picker({ shop, charts, file, isForOne, isStale, onPick, onName }: PickerProps) {
  const idOf = (one: Listed) => listedId(one, charts, file);
  const statusOf = (one: Listed): keyof typeof STATUSES => {
    const namesake = !isForOne && shop.charts.find(({ id }) => id === idOf(one));
    if (!one.garment) return "faulty";
    if (!namesake) return "ready";
    return figuresOf(namesake.garment) === figuresOf(one.garment) ? "published" : "clashing";
  };
  const ready = charts.filter((one) => statusOf(one) === "ready");
  const publishAll = () =>
    runJob("chart", "Not all of the charts were published and matched to products.", async (progress) => {
      let published = 0;
      for (const one of ready) {
        progress(`Publishing ${one.title}…`);
        const body = { sizes: [], ...one.garment, name: one.garment?.name || one.title.slice(0, 200) };
        try {
          await call("put", "/v1/garments/{garment}", { ids: [idOf(one)], body, version: 0 });
          published += 1;
        } catch (error) {
          if (!isRefusal(error, "version_changed")) throw error; // an earlier try published it
        }
      }
      const isDone = charts.every((one) => ["ready", "published"].includes(statusOf(one)));
      const notice = await matchProducts(`${counted(published, "chart")} published.`, progress);
      if (isDone) draftOf("chart")[1](null);
      return { ...notice, leadsTo: isDone ? "charts" : "chart" };
    });
  return (
    <Card
      title={`${counted(charts.length, "chart")} found`}
      about={
        isForOne
          ? "Choose the one to take the figures from."
          : "Name each for a product type, such as Dresses, and products of that type get it at once."
      }
      actions={
        !isForOne &&
        ready.length > 0 && (
          <Button look="primary" isOff={isStale} isBusy={isWorking("chart")} onClick={publishAll}>
            Publish {counted(ready.length, "chart")}
          </Button>
        )
      }
    >
      <ul class="items">
        {charts.map((one) => (
          <li key={one.number}>
            <div class="grow">
              {isForOne ? (
                <p class="strong">{one.title || `Chart ${one.number}`}</p>
              ) : (
                <Text
                  bare
                  label={`Name of chart ${one.number}`}
                  placeholder={`Chart ${one.number}`}
                  maxLength={200}
                  value={one.title}
                  onChange={(name) => onName(one.number, name)}
                />
              )}
              <p class="soft">{one.fault ? explainFault(one.fault) : `Sizes ${sizeRange(one.garment?.sizes ?? [])}`}</p>
            </div>
            <Badge tone={STATUSES[statusOf(one)][0]}>{STATUSES[statusOf(one)][1]}</Badge>
            <Button label={`Review ${one.title || `chart ${one.number}`}`} onClick={() => onPick(String(one.number))}>
              Review
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
