// What the dialog opens on: the answer as it stands.

import { Refused } from "../../base/api.ts";
import { answered, describe, tapedPoints } from "../fields.ts";
import { type Advice, type Session, useWidget } from "../session.ts";
import type { Fit } from "../shopper.ts";
import { Tables } from "./chart.tsx";
import { Footer } from "./footer.tsx";
import { Button, Held, Options, Problem, Sheet } from "./parts.tsx";
import { NextQuestion } from "./questions.tsx";
import { isGuess, isSecondBest, Result } from "./result.tsx";

const FROM_ORDERS = ["kept_before", "returned_before", "ordered_before"];

export function headline({ say, label, isOwn }: Session, advice: Advice) {
  if (advice.size && isSecondBest(advice)) return say("next_best", { size: label(advice.size) });
  if (advice.size) return say(isGuess(advice) ? "guess" : isOwn ? "yours" : "theirs", { size: label(advice.size) });
  if (advice.outcome === "holdout") return say("choose_from_chart");
  if (advice.outcome === "need_more") return say("need_more");
  if (advice.outcome === "nothing_fits") return say("nothing_fits");
  return say("sold_out", { size: label(advice.best_size ?? advice.sizes[0]?.size ?? "") });
}

/** With nothing that the API can go by, the dialog opens on the first questions. */
export function needsAnswers(session: Session) {
  const { hasQuestion, error, advice } = session;
  const isRefused = error instanceof Refused && error.status === 422;
  return !hasQuestion || isRefused || (advice?.outcome === "need_more" && !answered(session).length);
}

export function Home() {
  const session = useWidget();
  const { say, advice, error, guide, profile, shopper, isOwn, go } = session;
  const hasAnswers = answered(session).length > 0;
  if (advice?.outcome === "holdout")
    return (
      <Sheet title={headline(session, advice)}>
        <Tables />
        <Footer />
      </Sheet>
    );
  const fits = (["snug", "regular", "relaxed"] as const).map((fit): [Fit, string] => [fit, say(fit)]);
  const prefer = (fit: Fit) => shopper.prefer(isOwn ? { fit } : { othersFit: fit });
  const { height, weight, bust, waist, hip } = profile.answers;
  const hasShape = profile.hasPhotos || (height && weight) || (bust && waist && hip);
  const isAdultsOwn = isOwn && guide.kind === "clothes" && (profile.answers.age ?? 18) >= 18;
  return (
    <Sheet title={advice ? headline(session, advice) : say(error ? "no_answer" : "checking")}>
      <Held isWaiting={!advice && !error}>
        {advice && advice.outcome !== "need_more" && <Result advice={advice} />}
        <Problem error={error} />
        {Boolean(error) && (
          <Button kind="main" act={session.retry}>
            {say("retry")}
          </Button>
        )}
      </Held>
      {["clothes", "children"].includes(guide.kind) &&
        advice?.outcome !== "need_more" &&
        profile.status !== "failed" && (
          <Options name="fit" legend={say("fit")} choices={fits} value={session.fit} pick={prefer} />
        )}
      <NextQuestion />
      {advice && <Basis advice={advice} />}
      <Footer>
        {profile.status === "ready" && (
          <>
            <Button act={() => go("edit")}>{say(hasAnswers ? "edit" : "add_answers")}</Button>
            {tapedPoints(guide).length > 0 && <Button act={() => go("tape")}>{say("tape")}</Button>}
            {isAdultsOwn && guide.photos && height && <Button act={() => go("photos")}>{say("photos")}</Button>}
            {isAdultsOwn && hasShape && <Button act={() => go("shape")}>{say("my_shape")}</Button>}
          </>
        )}
      </Footer>
    </Sheet>
  );
}

/** What the advice went by, as it was understood. */
function Basis({ advice }: { advice: Advice }) {
  const session = useWidget();
  const { say, profile } = session;
  const used = answered(session).map((field) => describe(session, field));
  if (profile.hasPhotos && !advice.notices.some(({ code }) => code === "photos_unused")) used.push(say("your_photos"));
  if (advice.reasons.some(({ code }) => FROM_ORDERS.includes(code))) used.push(say("your_orders"));
  if (!used.length) return null;
  return (
    <div>
      <h3 id="basis">{say("based_on")}</h3>
      <ul class="chips" aria-labelledby="basis">
        {used.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </div>
  );
}
