// The things that a shopper can be asked: their names, their boxes, and how an answer is read and shown.

import { Refused } from "../base/api.ts";
import { inBoxes, read, type Unit, unitOf, WORTH } from "./quantities.ts";
import type { Guide, Session } from "./session.ts";
import type { Field } from "./shopper.ts";

/** For each kind of product, the ways to start. Any one of them is enough. */
export const FIRST_QUESTIONS: Record<Guide["kind"], Field[][]> = {
  clothes: [["height", "weight"], ["usual_size"]],
  children: [["age"], ["height", "weight"]],
  bra: [["bra"], ["underbust", "bust"]],
  shoes: [["usual_size"], ["foot"]],
  tights: [["height", "weight"]],
};
export const CHOICES: Partial<Record<Field, string[]>> = {
  sex: ["female", "male"],
  belly: ["flat", "average", "round"],
  hip_shape: ["narrow", "average", "wide"],
};
export const isFigure = (field: Field) => !CHOICES[field] && !["usual_size", "bra", "owns"].includes(field);

export const tapedPoints = ({ points }: Guide) =>
  points.filter((point) => !["height", "weight", "age"].includes(point)) as Field[];

export function nameOf({ say, guide, profile }: Session, field: string) {
  const isChest = field === "bust" && ((profile.answers.sex ?? guide.sex) === "male" || guide.kind === "children");
  return say.maybe(`name_${isChest ? "chest" : field}`) ?? field.replace("_", " ");
}

export const unitName = ({ say }: Session, unit: Unit) => say.maybe(`unit_${unit}`) ?? unit;

/** A baby's age is in months. */
export const unitFor = ({ guide, units }: Session, field: string) =>
  field === "age" && guide.chart.body.age?.every(([low]) => (low ?? 0) <= 2) ? "mo" : unitOf(field, units);

export function boxesOf(session: Session, field: Field): [Unit, Unit?] {
  if (field === "height" && session.units === "imperial") return ["ft", "in"];
  const unit = unitFor(session, field);
  return unit === "y" && session.guide.kind === "children" ? [unit, "mo"] : [unit];
}

/** What goes in a field's boxes for an answer. */
export function asTyped(session: Session, field: Field, answer?: string | number | null): string[] {
  if (answer == null) return [];
  const figure = isFigure(field) ? read(field, answer) : Number.NaN;
  return Number.isNaN(figure) ? [String(answer)] : inBoxes(figure, boxesOf(session, field), session.say.language);
}

/** The answer that the API is sent: null if the boxes are empty, and NaN if they cannot be read. */
export function asAnswer(session: Session, field: Field, typed: string[]): string | number | null {
  const text = typed.join("").trim();
  if (!text) return null;
  // French and Spanish bands are numbered otherwise than the European ones that they look like.
  const isFrench = field === "bra" && /^(fr|es)/.test(session.say.language) && /^(1\d|[7-9])\d ?[a-z]+$/i.test(text);
  if (!isFigure(field)) return isFrench ? `FR ${text}` : text;
  const boxes = boxesOf(session, field);
  const [first = 0, rest = 0] = boxes.map((unit, at) => (typed[at]?.trim() ? read(field, typed[at], unit) : 0));
  // With 5'6 in the first box, the inches that the second still holds are those of an earlier answer.
  const isWhole = first && !Number.isInteger(Math.round((first / WORTH[boxes[0]]) * 1000) / 1000);
  return Math.round((first + (isWhole ? 0 : rest)) * 1000) / 1000;
}

/** An answer in words, as in "Height 5 ft 10 in". */
export function describe(session: Session, field: Field) {
  const { owns, ...answers } = session.profile.answers;
  const answer = answers[field] ?? owns?.map(({ size }) => size).join(", ");
  const typed = asTyped(session, field, answer);
  const withUnit = (unit: Unit | undefined, at: number) =>
    unit && typed[at] && (typed[at] !== "0" || typed.length < 2) ? `${typed[at]} ${unitName(session, unit)}` : [];
  const said = isFigure(field)
    ? boxesOf(session, field).flatMap(withUnit).join(" ") || 0
    : ((CHOICES[field] && session.say.maybe(`choice_${answer}`)) ?? answer);
  return `${nameOf(session, field)} ${said}`;
}

export const answered = ({ profile }: Session) => Object.keys(profile.answers) as Field[];

export const fieldAtFault = (error: unknown) =>
  error instanceof Refused ? error.field?.replace("body.", "") : undefined;

/** A refusal or a notice, in the shopper's words. */
export function explain(session: Session, { code, field }: { code?: string; field?: string | null }) {
  const { say, guide } = session;
  const name = field?.replace("body.", "");
  if (name === "usual_size") return say(guide.kind === "shoes" ? "shoe_size_unclear" : "usual_size_unclear");
  const known = say.maybe(`problem_${code}`);
  return known ?? (say.maybe(`name_${name}`) && name ? say("check", { name: nameOf(session, name) }) : undefined);
}
