// The photo path and her shape are a bundle of their own, which only a shopper who wants them has to load.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useAnswer } from "../../base/answer.ts";
import { useWidget } from "../session.ts";
import { Button, Held, Problem, Sheet } from "./parts.tsx";

type Bundle = typeof import("../../photos/photos.tsx");

let failures = 0; // a browser remembers that an import failed, so the next has another address

export function Photos() {
  const context = useWidget();
  const { say, page, go, view } = context;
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
  useLayoutEffect(() => {
    const drawn = container.current;
    return () => void (drawn && bundle?.clear(drawn));
  }, [bundle]);
  if (bundle) return <div ref={container} />;
  return (
    <Sheet title={say(view === "shape" ? "my_shape" : "photos")}>
      <Held isWaiting={!error}>
        <Problem error={error} />
      </Held>
      <Button act={() => go("home", view === "shape" ? undefined : say("photos_none"))}>{say("back")}</Button>
    </Sheet>
  );
}
