// The views that few shoppers need: the photo path, which starts with her consent, and her shape.

import { render } from "preact";
import { useState } from "preact/hooks";
import { type Context, WidgetContext } from "../widget/session.ts";
import type { Changes } from "../widget/shopper.ts";
import { Entry, useForm } from "../widget/views/form.tsx";
import { Button, Sheet } from "../widget/views/parts.tsx";
import { Poses } from "./poses.tsx";
import { Shape } from "./shape.tsx";
import styles from "./styles.css";
import { useWords } from "./words.ts";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** The widget calls this whenever its state changes. */
export function draw(container: Element, context: Context) {
  const root = container.getRootNode() as ShadowRoot;
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  const Shown = context.view === "shape" ? Shape : Photos;
  render(
    <WidgetContext.Provider value={context}>
      <Shown />
    </WidgetContext.Provider>,
    container,
  );
}

/** This also turns the camera off. */
export const clear = (container: Element) => render(null, container);

function Photos() {
  const { say, guide, go } = useWords();
  const [agreed, setAgreed] = useState<Changes>();
  const form = useForm(setAgreed);
  if (agreed) return <Poses changes={agreed} />;
  return (
    <Sheet title={say("photos")}>
      <form class="stack" onSubmit={form.submit}>
        <Entry form={form} field="sex" />
        {[`${say("consent")} ${say("kept", { days: guide.body_days })}`, say("adult")].map((text) => (
          <label class="tick" key={text}>
            <input type="checkbox" required />
            <span>{text}</span>
          </label>
        ))}
        <Button kind="main">{say("next")}</Button>
      </form>
      <Button act={() => go("home")}>{say("back")}</Button>
    </Sheet>
  );
}
