// Work that takes many requests. It goes on if she moves to another page, and reports on its own.

import { explain, isLasting } from "./errors.ts";
import { go, route } from "./route.ts";
import { type Notice, notify, refresh, state } from "./state.ts";

/** `leadsTo` is the page to report on, where that is not the one that the work began on. */
type Work = (progress: (text: string) => void) => Promise<Omit<Notice, "tone"> & { leadsTo?: string }>;

/** A page's jobs run one after another. Each is safe to repeat, so a passing failure offers to try again. */
export function runJob(path: string, failure: string | (() => string), work: Work): Promise<void> {
  const progress = (text: string) => notify(path, { tone: "busy", text });
  const { key } = state;
  const run = async () => {
    try {
      const { leadsTo = path, ...notice } = await work((text) => {
        if (state.key !== key) throw new Error("She has signed out."); // the rest must not go to another store
        progress(text);
      });
      notify(path, null);
      notify(leadsTo, { tone: "good", ...notice });
      if (leadsTo !== path && route().path === path) go(leadsTo);
    } catch (error) {
      const action = isLasting(error) ? undefined : { label: "Try again", run: () => runJob(path, failure, work) };
      const text = typeof failure === "string" ? failure : failure();
      if (state.key === key) notify(path, { tone: "bad", text, details: explain(error), action });
    }
    if (state.jobs.get(path) === job) state.jobs.delete(path);
    refresh();
  };
  const job = Promise.resolve(state.jobs.get(path)).then(run);
  state.jobs.set(path, job);
  progress("Working…");
  return job;
}
