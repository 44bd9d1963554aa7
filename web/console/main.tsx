// The merchant's console.

import { render } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";
import { resume } from "./session.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./signin.tsx";
import { onUpdate, state, update } from "./state.ts";

function Console() {
  const [, redraw] = useReducer((turn: number, _: undefined) => turn + 1, 0);
  useLayoutEffect(() => onUpdate(() => redraw(undefined)), []);
  return state.key ? <Shell key={state.key} /> : <SignIn />;
}

addEventListener("hashchange", () => update());
addEventListener("beforeunload", (event) => {
  if (state.drafts.size || state.jobs.size) event.preventDefault();
});
resume().then(() => render(<Console />, document.body));
