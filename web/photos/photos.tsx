// The photo path: consent, a pose for each view, and retakes.

import { render } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../base/answer.ts";
import type { Schema } from "../base/api.ts";
import { type Context, useWidget, WidgetContext } from "../widget/session.ts";
import type { Changes } from "../widget/shopper.ts";
import { Figure } from "../widget/views/figure.tsx";
import { Entry, useForm } from "../widget/views/form.tsx";
import { Button, Problem, Sheet } from "../widget/views/parts.tsx";
import type { Phrase, Say } from "../widget/words.ts";
import { asSmallJpeg, type Pose, Scan } from "./scan.ts";

// With HEIC left out of this list, Safari hands over a HEIC photo converted to the first type in it.
const PHOTO_TYPES = "image/jpeg,image/png,image/webp";
const RETAKES: [RegExp, Phrase][] = [
  [/person|people|far|cut_off/, "retake_frame"],
  [/dark|blurry|contrast/, "retake_light"],
  [/upright|facing|side_on|arms|legs/, "retake_pose"],
  [/contradicts|disagree/, "retake_answers"],
];

/** In English the API's own advice is shown, which is more exact. */
const retakeAdvice = (say: Say, { code, advice }: Schema["Refusal"]) =>
  say.language === "en" ? advice : say(RETAKES.find(([codes]) => codes.test(code))?.[1] ?? "retake_file");

/** The widget calls this whenever its state changes. */
export const draw = (container: Element, context: Context) =>
  render(
    <WidgetContext.Provider value={context}>
      <Photos />
    </WidgetContext.Provider>,
    container,
  );

function Photos() {
  const { say, guide, go } = useWidget();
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

function Poses({ changes }: { changes: Changes }) {
  const { say, shopper, slot, profile, go } = useWidget();
  const [scan] = useState(() => new Scan(shopper.call));
  const [{ pose, advice }, setStep] = useState<{ pose: Pose; advice?: string }>({ pose: "front" });
  const [sent, setSent] = useState(0);
  const { isBusy, error, run } = useAction();
  const take = async (file: File) => {
    setSent(0);
    setStep({ pose });
    const picture = await asSmallJpeg(file);
    if (!picture) return setStep({ pose, advice: say("photo_unopened") });
    if (changes.sex && changes.sex !== profile.answers.sex) await shopper.answer(slot, changes);
    // The body is remembered before any photo leaves, so that "Forget me" can always reach it.
    await shopper.remember(slot);
    const refusal = await shopper.whileChanging(slot, () =>
      scan.send(shopper.profile(slot).id ?? "", pose, picture, setSent),
    );
    if (refusal) setStep({ pose: refusal.view, advice: retakeAdvice(say, refusal) });
    else if (pose === "front") setStep({ pose: "side" });
    else go("home", say("photos_both"));
  };
  const picker = (kind: string, text: string, capture?: "environment") => (
    <label class={kind}>
      {text}
      <input
        type="file"
        accept={PHOTO_TYPES}
        capture={capture}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = "";
          if (file) run(() => take(file));
        }}
      />
    </label>
  );
  if (isBusy)
    return (
      <Sheet title={say(sent < 1 ? "sending" : "measuring")}>
        <progress value={sent} aria-labelledby="title" />
      </Sheet>
    );
  return (
    <Sheet title={say(pose)}>
      {advice && (
        <p class="note" role="alert">
          {advice}
        </p>
      )}
      <Problem error={error} />
      <Figure pose={pose} />
      <p>{say(`${pose}_how`)}</p>
      {picker("main", say("camera"), "environment")}
      {picker("plain", say("library"))}
      <Button act={() => go("home", say(pose === "side" ? "photos_front" : "photos_none"))}>{say("skip")}</Button>
    </Sheet>
  );
}
