// The advice: how sure it is, why, and how each point fits.

import { useState } from "preact/hooks";
import type { Schema } from "../../base/api.ts";
import { percent } from "../../base/format.ts";
import { answered, explain, isFigure, nameOf } from "../fields.ts";
import { type Advice, type Session, useWidget } from "../session.ts";
import { Alternatives } from "./alternatives.tsx";
import { Figure, LABELS } from "./figure.tsx";
import { Button, Options } from "./parts.tsx";

type Size = Schema["SizeFit"];

const A_GUESS = 0.3; // under this, the likeliest size is wrong more than twice as often as right
const WORTH_COMPARING = 0.01;
const LENGTHS = ["height", "inseam", "sleeve", "foot"];
const OF_THIS_CHART = ["sister_size", "no_fit", "similar_shoppers"]; // other reasons name other garments' sizes

const sizeOf = (advice: Advice, name?: string | null) => advice.sizes.find(({ size }) => size === name);

/** Two likely parts make an unlikely whole, so a two-part size is a guess only if each part is. */
export function isGuess(advice: Advice) {
  const best = advice.parts?.length ? advice.parts : [sizeOf(advice, advice.best_size ?? advice.size)];
  return best.every((one) => one && one.probability < A_GUESS);
}

/** The best size is out of stock, and another is advised. */
export const isSecondBest = ({ size, best_size }: Advice) => Boolean(size && best_size && size !== best_size);

function chance({ say }: Session, probability: number) {
  const shown = percent(Math.min(Math.max(probability, 0.01), 0.99), say.language);
  return probability < 0.01 ? `<${shown}` : shown;
}

function reasonText(session: Session, { code, text, size, count, problem, point }: Schema["SizeReason"]) {
  const { say, label } = session;
  const values = {
    size: size && OF_THIS_CHART.includes(code) ? label(size) : size,
    count,
    problem: say.maybe(`${problem}`),
    point: point && nameOf(session, point),
  };
  return say.maybe(`reason_${code}_${count}`, values) ?? say.maybe(`reason_${code}`, values) ?? text;
}

export function Result({ advice }: { advice: Advice }) {
  const session = useWidget();
  const { say, label, guide } = session;
  const [picked, pick] = useState<string>();
  const advised = sizeOf(advice, advice.size);
  const compared = advice.sizes
    .filter((one) => one === advised || advice.neighbours?.includes(one.size))
    .filter((one) => one === advised || !advice.parts?.length || one.probability >= WORTH_COMPARING)
    .filter((one) => one.in_stock || !guide.picker || guide.picker.sizes[one.size])
    .sort((one, other) => one.position - other.position);
  const shown = compared.find(({ size }) => size === picked) ?? advised;
  const tab = (one: Size): [string, preact.ComponentChildren] => [
    one.size,
    <>
      <span>{label(one.size)}</span> <small>{one.in_stock ? chance(session, one.probability) : say("gone")}</small>
    </>,
  ];
  const [smaller, larger] = advice.between?.map(label) ?? [];
  const isBest = advised && !isSecondBest(advice);
  const notes = [
    isSecondBest(advice) && say("instead", { size: label(advice.best_size ?? "") }),
    advice.between?.every((size) => sizeOf(advice, size)?.in_stock) &&
      !advice.parts?.length &&
      !isGuess(advice) &&
      say("between", { smaller, larger }),
    advised && isGuess(advice) && say("only_a_guess"),
    ...advice.notices.map((notice) => notice.code !== "unknown_size" && explain(session, notice)),
  ];
  // With only an age, a usual size or her orders to go by, nothing is known of how each point will sit.
  const knowsBody =
    answered(session).some((field) => (isFigure(field) && field !== "age") || field === "bra") && !isGuess(advice);
  const aliases = advised && guide.names[advised.size]?.slice(1).filter((name) => name !== label(advised.size));
  return (
    <>
      {isBest && !advice.parts?.length && (
        <div>
          <progress value={advised.probability} aria-hidden="true" />
          <p class="soft">{say("sure", { chance: chance(session, advised.probability) })}</p>
        </div>
      )}
      {aliases && aliases.length > 0 && <p class="soft">{say("also", { names: aliases.join(", ") })}</p>}
      {isBest && advice.parts?.map((part) => <Part key={part.name} part={part} />)}
      {advice.reasons.map((reason) => reasonText(session, reason)).map((text) => text && <p key={text}>{text}</p>)}
      {[...new Set(notes)].map(
        (note) =>
          note && (
            <p class="note" key={note}>
              {note}
            </p>
          ),
      )}
      {!advised && <Alternatives />}
      {shown && compared.length > 1 && (
        <Options name="size" legend={say("compare")} choices={compared.map(tab)} value={shown.size} pick={pick} />
      )}
      {shown?.in_stock && (
        <Button kind="main" act={() => session.choose(shown.size)}>
          {say("choose", { size: label(shown.size) })}
        </Button>
      )}
      {shown && !shown.in_stock && <p class="note">{say("sold_out", { size: label(shown.size) })}</p>}
      {shown && knowsBody && <Points size={shown} />}
    </>
  );
}

function Part({ part }: { part: Schema["Part"] }) {
  const session = useWidget();
  const { say } = session;
  const rival = part.alternative && part.alternative_probability >= 0.1;
  return (
    <div>
      <p class="split">
        <b>
          {say(`part_${part.name}`)} {part.value}
        </b>{" "}
        {chance(session, part.probability)}
      </p>
      <progress value={part.probability} aria-hidden="true" />
      <p class="soft">
        {say(`basis_${part.basis}`)}{" "}
        {rival && say("part_rival", { size: part.alternative, chance: chance(session, part.alternative_probability) })}
      </p>
    </div>
  );
}

function Points({ size }: { size: Size }) {
  const session = useWidget();
  const { say, guide } = session;
  const points = Object.entries(size.points).filter(([point]) => point !== "age" && point !== "weight");
  const wordFor = (point: string, label: string) =>
    (LENGTHS.includes(point) ? label.replace("tight", "short").replace("loose", "long") : label).replace(" ", "_");
  if (!points.length) return null;
  return (
    <>
      <div class="fit">
        {["clothes", "bra"].includes(guide.kind) && <Figure points={size.points} />}
        <ul aria-label={`${say("name_size")} ${session.label(size.size)}`}>
          {points.map(([point, { label }]) => (
            <li key={point} class="split">
              <span>{nameOf(session, point === "height" ? "length" : point)}</span>{" "}
              <b class={`fit${LABELS.indexOf(label)}`}>{say.maybe(`fit_${wordFor(point, label)}`)}</b>
            </li>
          ))}
        </ul>
      </div>
      {!size.closes && <p class="note">{say("no_close")}</p>}
    </>
  );
}
