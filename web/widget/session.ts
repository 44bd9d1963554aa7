// The one state of a widget: the page, the shopper, and the answer to the question that they make up.

import { createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { useAnswer } from "../base/answer.ts";
import { isRefusal, Refused, type Schema } from "../base/api.ts";
import type { Page } from "./page.ts";
import { stockOf, valuesFor } from "./pickers/picker.ts";
import type { Units } from "./quantities.ts";
import type { Answers, Changes, Shopper, Slot } from "./shopper.ts";
import type { Say } from "./words.ts";

export type Guide = Schema["SizeGuide"];
export type Advice = Schema["Recommendation"];
type Request = Schema["RecommendationRequest"];

const shapeOf = (name: string) => name.replace(/[\d.]+/g, "0");

export function useSession(page: Page, shopper: Shopper, guide: Guide, say: Say) {
  const [skip, setSkip] = useState<NonNullable<Request["skip"]>>([]);
  // A form's answers are tried before they are taken, and that reply need not be asked for again.
  const tried = useRef<[string, Advice] | undefined>(undefined);
  const isCounted = useRef(false);
  const remembered = useRef<boolean | undefined>(undefined);
  const { state, call } = shopper;
  const part = guide.kind === "children" ? "child" : guide.kind === "shoes" ? "feet" : "body";
  const slot: Slot = state.isForOther ? `other ${part}` : part;
  const profile = shopper.profile(slot);
  const isOwn = !state.isForOther && part !== "child";
  const fit = isOwn ? state.fit : state.othersFit;
  const isAmerican = say.language.startsWith("en") && navigator.language === "en-US";
  const units: Units = state.units ?? page.units ?? (isAmerican ? "imperial" : "metric");

  const requestFor = (answers: Answers, id?: string): Request => {
    const hasAnswers = Object.keys(answers).length > 0;
    return {
      product: guide.product,
      ...(id ? { body_id: id } : hasAnswers && { body: answers }),
      // Her orders say nothing of someone else, and may be for another child than the one that she describes.
      customer: isOwn || (slot === "child" && !hasAnswers) ? page.customer : undefined,
      fit,
      shopper: page.shopper ?? state.id,
      in_stock: page.stock ?? stockOf(guide, page.picker),
      skip,
    };
  };
  // The shop's results count one answer for each page.
  const ask = async (body: Request) => {
    const repeat = isCounted.current;
    let advice: Advice | undefined;
    isCounted.current = true;
    remembered.current ??= Boolean(body.body_id);
    try {
      advice = await call("post", "/v1/recommendations", { body: { ...body, repeat, remembered: remembered.current } });
      return advice;
    } finally {
      if (!repeat) isCounted.current = Boolean(advice && advice.outcome !== "need_more");
    }
  };
  const recommend = (body: Request): Promise<Advice> =>
    ask(body).catch((error) => {
      if (isRefusal(error, "unknown_body")) shopper.reload(slot);
      // A page that was signed with an earlier secret can still go by her answers.
      if (isRefusal(error, "bad_signature"))
        return recommend({ body: body.body_id ? undefined : {}, ...body, customer: undefined });
      throw error;
    });

  const request = requestFor(profile.answers, profile.id);
  const hasQuestion = Boolean(request.body ?? request.body_id ?? request.customer);
  const question = hasQuestion && profile.status === "ready" ? { request, revision: profile.revision } : null;
  const answer = useAnswer(question, async ({ request }) => {
    const [asked, advice] = tried.current ?? [];
    tried.current = undefined;
    return advice && asked === JSON.stringify(request) ? advice : recommend(request);
  });
  const advice = answer.value;

  /** A size as this page writes it. */
  const label = (size: string) => {
    const stocked = advice?.stocked_as ?? {};
    const [example] = Object.values(stocked).flat();
    const alike = example && guide.names[size]?.find((name) => shapeOf(name) === shapeOf(example));
    return valuesFor(size, guide, page.picker)?.join(" / ") ?? stocked[size]?.[0] ?? (alike || size);
  };

  return {
    ...{ page, shopper, guide, say, slot, profile, isOwn, fit, units, request, advice, label, hasQuestion },
    error: profile.status === "failed" ? new Error("Her saved answers could not be read.") : answer.error,
    retry: () => (profile.status === "failed" ? shopper.reload(slot) : answer.retry()),
    skip: (field: (typeof skip)[number]) => setSkip([...skip, field].slice(-20)),
    /** Rejects, and changes nothing, if the API refuses the answers. */
    answer: (changes: Changes, into: Slot = slot) =>
      shopper.answer(into, changes, async (answers) => {
        if (into !== slot || !Object.keys(answers).length) return;
        const trial = requestFor(answers);
        const advice = await recommend(trial);
        const unused = advice.notices.find(({ code }) => code === "usual_size_unused");
        if (unused && changes.usual_size) throw new Refused({ ...unused, status: 422 });
        tried.current = [JSON.stringify(trial), advice];
      }),
  };
}

export type Session = ReturnType<typeof useSession>;
export type View = "home" | "edit" | "tape" | "owned" | "chart" | "photos" | "shape";

/** What a view can see and do. */
export interface Context extends Session {
  /** `note` is shown on arriving. */
  go(view: View, note?: string): void;
  choose(size: string): void;
  close(): void;
  note?: string;
  view: View;
  isOpen: boolean;
}

export const WidgetContext = createContext({} as Context);
export const useWidget = () => useContext(WidgetContext);
