// What the pages of Fit share: their tabs, and learning from orders now.

import { pause, type Schema } from "../../base/api.ts";
import { call } from "../api.ts";
import { Mistake } from "../errors.ts";
import { runJob } from "../jobs.ts";
import { route } from "../route.ts";
import { isWorking } from "../state.ts";
import { Button } from "../ui/controls.tsx";
import { Page, type Parent } from "../ui/layout.tsx";
import { count } from "../words.ts";

const TABS = [
  ["fit", "Findings"],
  ["fit/changes", "Corrections"],
  ["fit/orders", "Send orders"],
] as const;

export const OUTCOMES: Record<Schema["Result"]["status"], string> = {
  published: "Corrected",
  publishing: "Being corrected",
  waiting: "Waiting for you",
  rejected: "Rejected",
  undone: "Undone",
  superseded: "Out of date",
  pinned: "Paused",
  unchanged: "Left as it was",
  failed: "Could not be checked",
};

export const outcomes = ({ results = {} }: Schema["Run"]) =>
  Object.entries(OUTCOMES)
    .filter(([status]) => results[status])
    .map(([status, words]) => `${words}: ${count(results[status])}`)
    .join(" · ") || "No new orders";

export const learn = (path: string) =>
  runJob(path, "easefit could not finish learning from your orders.", async (progress) => {
    progress("Learning from your orders. You can carry on working…");
    let run = await call("post", "/v1/recalibrations");
    while (run.status === "queued" || run.status === "running") {
      await pause(1);
      run = await call("get", "/v1/recalibrations/{run}", { ids: [run.id] });
    }
    if (run.status === "failed") throw new Mistake("Try again. If it fails again, tell the person who set easefit up.");
    return { text: "easefit has learned from your latest orders.", details: [outcomes(run)] };
  });

export function FitFrame({ children }: Parent) {
  const { path } = route();
  const action = (
    <Button isBusy={isWorking(path)} onClick={() => learn(path)}>
      Learn from orders now
    </Button>
  );
  return (
    <Page
      title="Fit"
      about="Each day, easefit learns from your orders and returns what runs small or large."
      tabs={TABS}
      actions={action}
    >
      {children}
    </Page>
  );
}
