// The button, its dialog, and the events that the page hears.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../base/answer.ts";
import type { Page } from "./page.ts";
import { optionsToMatch, valuesFor } from "./pickers/picker.ts";
import { type Advice, type Guide, useSession, type View, WidgetContext } from "./session.ts";
import type { Shopper } from "./shopper.ts";
import { Chart } from "./views/chart.tsx";
import { Home, headline, needsAnswers } from "./views/home.tsx";
import { Photos } from "./views/photos.tsx";
import { Owned, Questions, Tape } from "./views/questions.tsx";
import { loadLanguage, type Say, speaker } from "./words.ts";

export interface Detail {
  product: string;
  size: string | null;
  names: string[];
  outcome: string | null;
  token: string | null;
}

interface Props {
  page: Page;
  shopper: Shopper;
  emit(type: "advice" | "select", detail: Detail): void;
}

const RULER = "M2 7h20v10H2zM6 7v4M10 7v6M14 7v4M18 7v6";
const VIEWS = { home: Home, edit: Questions, tape: Tape, owned: Owned, chart: Chart, photos: Photos, shape: Photos };

export function Widget(props: Props) {
  const { page, shopper } = props;
  const [, setState] = useState(shopper.state);
  useLayoutEffect(() => {
    const listener = () => setState(shopper.state);
    shopper.listeners.add(listener);
    return () => void shopper.listeners.delete(listener);
  }, [shopper]);
  const language = useAnswer(page.language, (tag) => loadLanguage(page.api, tag)).value;
  const asked = useRef(0);
  const guide = useAnswer({ options: optionsToMatch(page.picker), region: page.region, item: page.item }, (body) =>
    shopper.call("post", "/v1/guides/{product}", { id: page.product, body: { ...body, view: !asked.current++ } }),
  ).value;
  return guide && language ? <Finder {...props} guide={guide} say={speaker(language)} /> : null;
}

function Finder({ page, shopper, emit, guide, say }: Props & { guide: Guide; say: Say }) {
  const session = useSession(page, shopper, guide, say);
  const { advice, error, slot } = session;
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setOpen] = useState(false);
  const person = `${shopper.state.id} ${slot}`;
  const [place, setPlace] = useState<{ view: View; person: string; note?: string; about?: Advice }>();
  // A view and its drafts belong to one person, and a note that names a size to the advice that it is about.
  if (place && (place.person !== person || (place.about && place.about !== advice))) setPlace(undefined);
  const { view, note } = place?.person === person ? place : { view: "home" as const, note: undefined };
  const go = (view: View, note?: string) => setPlace({ view, note, person: `${shopper.state.id} ${slot}` });

  const detailOf = (size: string | null = null, given = advice): Detail => {
    const names = size ? [guide.names[size] ?? [], given?.stocked_as?.[size] ?? [], session.label(size)] : [];
    return {
      product: page.product,
      size,
      names: [...new Set(names.flat())],
      outcome: given?.outcome ?? null,
      token: given?.token ?? null,
    };
  };
  const isAnnounced = useRef(false);
  const withdraw = () => {
    if (isAnnounced.current) emit("advice", { ...detailOf(), outcome: null, token: null });
    isAnnounced.current = false;
  };
  // The token outlasts a short wait for newer advice, so that a quick "Add to bag" still carries one.
  useLayoutEffect(() => withdraw, [person]);
  useLayoutEffect(() => {
    if (advice) {
      isAnnounced.current = true;
      emit("advice", detailOf(advice.size));
    } else if (error || !session.hasQuestion) withdraw();
  }, [advice, Boolean(error), session.hasQuestion]);

  // Each is counted once for the page. A request with no headers needs no preflight, which would double its cost.
  const counted = useRef(new Set<string>());
  const count = (fact: "opened" | "chosen") => {
    const body = JSON.stringify({ product: guide.product, [fact]: true });
    if (!counted.current.has(fact))
      fetch(`${page.api}/v1/visits?key=${page.key}`, { method: "POST", body, keepalive: true }).catch(() => {});
    counted.current.add(fact);
  };

  const close = () => dialog.current?.close();
  const choose = (size: string) => {
    const values = valuesFor(size, guide, page.picker);
    const detail = detailOf(size);
    close(); // the page is inert until then
    const isSelected = guide.picker && values && page.picker?.select(guide.picker.options, values);
    emit("select", detail);
    count("chosen");
    if (isSelected || !page.picker?.options.some(({ values }) => values.length > 1)) return;
    dialog.current?.showModal();
    setPlace({ view: "home", person, about: advice, note: say("choose_yourself", { size: detail.names.join(", ") }) });
  };
  const open = () => {
    if (error) session.retry();
    dialog.current?.showModal();
    setOpen(true);
    count("opened");
  };
  const onClose = () => {
    if (dialog.current?.open) return;
    setOpen(false);
    if (view !== "photos") go("home");
  };

  const Shown = VIEWS[view === "home" && needsAnswers(session) ? "edit" : view];
  return (
    <div lang={say.language}>
      <button type="button" class="open" part="button" aria-haspopup="dialog" onClick={open}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={RULER} />
        </svg>
        {advice?.size ? headline(session, advice) : say("find")}
      </button>
      <dialog
        ref={dialog}
        aria-labelledby="title"
        onClose={onClose}
        onMouseDown={({ target }) => target === dialog.current && close()}
      >
        <WidgetContext.Provider value={{ ...session, go, choose, close, note, view, isOpen }}>
          {(isOpen || view === "photos") && <Shown key={person} />}
        </WidgetContext.Provider>
      </dialog>
    </div>
  );
}
