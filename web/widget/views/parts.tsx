// The pieces that every view is made of.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Refused } from "../../base/api.ts";
import { explain } from "../fields.ts";
import type { Units } from "../quantities.ts";
import { useWidget } from "../session.ts";

interface Parent {
  children?: ComponentChildren;
}

/** The heading and the close button stay in sight while the rest scrolls. */
export function Sheet({ title, children }: Parent & { title: string }) {
  const { say, close, note } = useWidget();
  const heading = useRef<HTMLHeadingElement>(null);
  const body = useRef<HTMLDivElement>(null);
  // When the control that had the focus is gone, the focus goes to the heading.
  useLayoutEffect(() => {
    const root = heading.current?.getRootNode() as ShadowRoot;
    if (!heading.current?.closest("dialog")?.open || root.activeElement?.closest(".sheet")) return;
    heading.current.focus();
    body.current?.scrollTo(0, 0);
  });
  return (
    <div class="sheet">
      <header>
        <h2 id="title" ref={heading} tabIndex={-1} aria-live="polite">
          {title}
        </h2>
      </header>
      <div class="body" ref={body}>
        {note && (
          <p class="note" role="status">
            {note}
          </p>
        )}
        {children}
      </div>
      <button type="button" class="close" aria-label={say("close")} onClick={close}>
        ×
      </button>
    </div>
  );
}

/** With no `act`, it submits its form. A busy button keeps the focus, so it is not disabled. */
export function Button(props: Parent & { kind?: "main" | "plain" | "link"; act?: () => void; isBusy?: boolean }) {
  const { kind = "link", act, isBusy, children } = props;
  return (
    <button type={act ? "button" : "submit"} class={kind} onClick={act} aria-busy={isBusy}>
      {children}
    </button>
  );
}

export function Options<Value extends string>(props: {
  name: string;
  legend: string;
  isLegendHidden?: boolean;
  choices: [Value, ComponentChildren][];
  value?: string;
  pick(value: Value): void;
}) {
  return (
    <fieldset>
      <legend class={props.isLegendHidden ? "unseen" : undefined}>{props.legend}</legend>
      <div class="options">
        {props.choices.map(([value, text]) => (
          <label key={value}>
            <input
              type="radio"
              name={props.name}
              value={value}
              checked={value === props.value}
              onChange={() => props.pick(value)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function UnitSwitch({ before }: { before?: (units: Units) => void }) {
  const { say, units, shopper } = useWidget();
  const pick = (units: Units) => {
    before?.(units);
    shopper.prefer({ units });
  };
  const choices = (["metric", "imperial"] as const).map((one): [Units, string] => [one, say(one)]);
  return <Options name="units" legend={say("units")} isLegendHidden choices={choices} value={units} pick={pick} />;
}

export function Problem({ error }: { error: unknown }) {
  const session = useWidget();
  const alert = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (error) alert.current?.scrollIntoView({ block: "nearest" });
  }, [error]);
  if (!error) return null;
  return (
    <p class="alert" role="alert" ref={alert}>
      {explain(session, error as Refused) || session.say("failed")}
    </p>
  );
}

/** While it has nothing to show, it keeps the height that it had, so that the controls below it stay put. */
export function Held({ isWaiting, children }: Parent & { isWaiting: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  const height = useRef(120);
  useLayoutEffect(() => {
    if (!isWaiting) height.current = element.current?.offsetHeight ?? 0;
  });
  return (
    <div
      ref={element}
      class={isWaiting ? "waiting" : "stack"}
      style={{ height: isWaiting ? `${height.current}px` : "" }}
    >
      {!isWaiting && children}
    </div>
  );
}
