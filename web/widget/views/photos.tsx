// The photo path is a bundle of its own, which only a shopper who wants it has to load.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useAnswer } from "../../base/answer.ts";
import { useWidget } from "../session.ts";
import { Button, Held, Problem, Sheet } from "./parts.tsx";

type Bundle = typeof import("../../photos/photos.tsx");

let failures = 0; // a browser remembers that an import failed, so the next has another address

export function Photos() {
  const context = useWidget();
  const { say, page, go } = context;
  const container = useRef<HTMLDivElement>(null);
  const { value: bundle, error } = useAnswer<string, Bundle>(page.api, (api) =>
    import(`${api}/web/photos.js?${failures}`).catch((error) => {
      failures++;
      throw error;
    }),
  );
  useLayoutEffect(() => {
    if (container.current) bundle?.draw(container.current, context);
  });
  if (bundle) return <div ref={container} />;
  return (
    <Sheet title={say("photos")}>
      <Held isWaiting={!error}>
        <Problem error={error} />
      </Held>
      <Button act={() => go("home", say("photos_none"))}>{say("back")}</Button>
    </Sheet>
  );
}
