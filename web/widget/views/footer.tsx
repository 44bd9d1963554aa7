// The size chart, who is being shopped for, and what is kept of her.

import type { ComponentChildren } from "preact";
import { useAction } from "../../base/answer.ts";
import { answered } from "../fields.ts";
import { useWidget } from "../session.ts";
import { canBeSaved } from "../shopper.ts";
import { Button, Problem } from "./parts.tsx";

export function Footer({ children }: { children?: ComponentChildren }) {
  const session = useWidget();
  const { say, shopper, guide, profile, slot, go } = session;
  const { isForOther } = shopper.state;
  const [remembering, forgetting] = [useAction(), useAction()];
  const canRemember = canBeSaved(slot) && !profile.id && answered(session).length > 0;
  // The focus and the scroll go to the top when the button goes, so that is where she is told.
  const remember = async () => {
    await shopper.remember(slot);
    if (shopper.profile(slot).id) go("home", say("remembered"));
  };
  const forget = async () => {
    await shopper.forget();
    go("home", say("forgotten"));
  };
  return (
    <footer class="stack">
      <div class="links">
        {children}
        <Button act={() => go("chart")}>{say("chart")}</Button>
        {(isForOther || session.hasQuestion) && (
          <Button act={() => shopper.shopFor(!isForOther)}>{say(isForOther ? "for_me" : "for_other")}</Button>
        )}
      </div>
      {canRemember && (
        <Button kind="plain" isBusy={remembering.isBusy} act={() => remembering.run(remember)}>
          {say("remember")}
        </Button>
      )}
      <Problem error={remembering.error ?? forgetting.error} />
      {(canRemember || profile.id) && (
        <p class="soft small">
          <b>{profile.id && `${say("remembered")} `}</b>
          {say("kept", { days: guide.body_days })}
        </p>
      )}
      {shopper.isRemembered && !isForOther && (
        <Button isBusy={forgetting.isBusy} act={() => forgetting.run(forget)}>
          {say("forget")}
        </Button>
      )}
    </footer>
  );
}
