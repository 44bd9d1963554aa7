// The store's settings.

import { useAction } from "../../base/answer.ts";
import { call, type Shop } from "../api.ts";
import { confirmed, draftOf } from "../state.ts";
import { Form, SaveBar, Text, Tick } from "../ui/controls.tsx";
import { Card, Page, Problem } from "../ui/layout.tsx";
import { rounded } from "../words.ts";
import { SAVED, TABS } from "./button.tsx";

const PATH = "setup/settings";
type Switch = "photos" | "approve_changes" | "usual_labels";
type Amount = "return_days" | "holdout" | "body_days" | "bodies_per_day" | "scans_per_day";
/** It holds only what she changed, so a setting that was changed elsewhere meanwhile stands. */
type Draft = Partial<Record<Switch, boolean> & Record<Amount, string>>;

const scale = (name: string) => (name === "holdout" ? 100 : 1);

export function SettingsPage({ store: { settings } }: Shop) {
  const [draft, setDraft, markSaved] = draftOf<Draft>(PATH);
  const action = useAction();
  const save = async () => {
    const changes = Object.entries(draft ?? {}).map(([name, value]) => [
      name,
      typeof value === "string" ? Number(value) / scale(name) : value,
    ]);
    await call("patch", "/v1/store/settings", { body: Object.fromEntries(changes) });
    markSaved();
    confirmed(PATH, SAVED);
  };
  const tick = (name: Switch, label: string, hint: string) => (
    <Tick
      label={label}
      hint={hint}
      value={draft?.[name] ?? Boolean(settings[name])}
      onChange={(value) => setDraft({ ...draft, [name]: value })}
    />
  );
  const amount = (name: Amount, label: string, min: number, max: number, hint: string) => (
    <Text
      {...{ label, min, max, hint }}
      type="number"
      required
      step={name === "holdout" ? "any" : 1}
      value={draft?.[name] ?? String(rounded((settings[name] ?? 0) * scale(name), 2))}
      onChange={(value) => setDraft({ ...draft, [name]: value })}
    />
  );
  return (
    <Page title="Set-up" tabs={TABS}>
      <Form onSubmit={() => draft && action.run(save)}>
        <Card title="Advice">
          {tick(
            "photos",
            "Offer shoppers photos",
            "A shopper may be measured from photos instead of answering questions.",
          )}
          {tick(
            "usual_labels",
            "Lean towards the size that people of a build usually wear",
            "This applies only to shoppers who give no tape measurements.",
          )}
        </Card>
        <Card title="Learning from orders">
          {tick(
            "approve_changes",
            "Ask me before a chart is corrected",
            "Corrections then wait under Fit until you approve them.",
          )}
          <div class="fields">
            {amount("return_days", "Return window, in days", 0, 365, "After this long, an order counts as kept.")}
            {amount(
              "holdout",
              "Holdout, in % of shoppers",
              0,
              50,
              "These shoppers get no advice, so that Results can show the difference it makes.",
            )}
          </div>
        </Card>
        <Card title="Privacy and limits">
          <div class="fields">
            {amount("body_days", "Keep saved measurements, in days", 1, 730, "Counted from a shopper’s last change.")}
            {amount("bodies_per_day", "Saves a day", 1, 10_000_000, "The most that all shoppers together may make.")}
            {amount("scans_per_day", "Photo scans a day", 1, 1_000_000, "This caps what photos can cost you.")}
          </div>
        </Card>
        {draft && (
          <SaveBar submit="Save" isBusy={action.isBusy} onDiscard={() => setDraft(null)}>
            <Problem error={action.error} />
          </SaveBar>
        )}
      </Form>
    </Page>
  );
}
