// The rules that give products their charts.

import { useAction } from "../../base/answer.ts";
import type { Schema } from "../../base/api.ts";
import { call, chartChoices, type Shop, useGet } from "../api.ts";
import { replaced } from "../charts/draft.ts";
import { downloadCsv } from "../files.ts";
import { runJob } from "../jobs.ts";
import { draftOf, isWorking, refresh } from "../state.ts";
import { Button, Form, SaveBar, Select, Text } from "../ui/controls.tsx";
import { Await, Card, Empty, Page, Problem } from "../ui/layout.tsx";
import { Scroll } from "../ui/table.tsx";
import { count, counted } from "../words.ts";
import { TABS } from "./list.tsx";

export type Rules = Schema["Rules"];
export const RULES = "products/rules";

const CONDITIONS = [
  ["type", "Type"],
  ["category", "Category"],
  ["vendor", "Vendor"],
  ["tag", "Tag"],
  ["title", "Title has"],
] as const;

/** Gives a notice that starts with `done`. */
export async function matchProducts(done: string, progress: (text: string) => void) {
  let [checked, changed, lost] = [0, 0, 0];
  let after: string | null = null;
  do {
    progress(`${done} Matching products to charts: ${count(checked)} checked…`);
    const part: Schema["Remapped"] = await call("post", "/v1/rules/apply", { body: { after } });
    checked += part.checked;
    changed += part.changed;
    lost += part.unmapped;
    after = part.next;
  } while (after);
  return {
    text: checked ? `${done} ${counted(changed, "product")} got a new chart.` : done,
    details: lost ? [`${counted(lost, "product has", "products have")} no chart now, as no rule gives one.`] : [],
  };
}

export const applyRules = (path: string, done: string) =>
  runJob(path, `${done} But not every product was matched to its chart.`, (progress) => matchProducts(done, progress));

export function RulesPage(shop: Shop) {
  const loaded = useGet("/v1/rules");
  const [draft, setDraft, markSaved] = draftOf<Rules>(RULES);
  const action = useAction();
  const save = async () => {
    await call("put", "/v1/rules", { body: draft });
    markSaved();
    refresh();
    applyRules(RULES, "The rules are saved.");
  };
  return (
    <Page title="Products" tabs={TABS}>
      <Await loaded={loaded}>
        {(saved) => {
          const rules = draft ?? saved;
          const change = (part: Rules) => (draft || !loaded.isStale) && setDraft({ ...rules, ...part });
          return (
            <Form onlyByButton onSubmit={() => draft && action.run(save)}>
              <Card
                title="Rules"
                about="A product gets the chart of the first rule whose every condition it meets. A chart that you chose by hand, or that its export names, comes first."
                actions={
                  <Button onClick={() => change({ rules: [...(rules.rules ?? []), { garment: "" }] })}>
                    Add a rule
                  </Button>
                }
              >
                {rules.rules?.length ? (
                  <RuleRows shop={shop} rules={rules.rules} onChange={(list) => change({ rules: list })} />
                ) : (
                  <Empty icon="products" title="No rules yet">
                    <p class="soft">
                      Even without one, a product of the type “Women’s Tops” gets the chart womens-tops.
                    </p>
                  </Empty>
                )}
              </Card>
              <Card
                title="Everything else"
                about="If you also sell things with no sizes, such as bags or candles, set no default."
              >
                <div class="fields">
                  <Select
                    label="Default chart"
                    blank="None"
                    choices={chartChoices(shop)}
                    value={rules.default}
                    onChange={(id) => change({ default: id })}
                  />
                </div>
              </Card>
              {draft && (
                <SaveBar
                  submit="Save and apply"
                  isBusy={action.isBusy || isWorking(RULES)}
                  onDiscard={() => setDraft(null)}
                >
                  <Problem error={action.error} />
                </SaveBar>
              )}
            </Form>
          );
        }}
      </Await>
    </Page>
  );
}

function RuleRows({
  shop,
  rules,
  onChange,
}: {
  shop: Shop;
  rules: Schema["Rule"][];
  onChange(rules: Schema["Rule"][]): void;
}) {
  const charts = chartChoices(shop);
  const without = (at: number) => rules.filter((_, index) => index !== at);
  const download = () =>
    downloadCsv("rules", [
      [...CONDITIONS.map(([name]) => name), "chart"],
      ...rules.map((rule) => [...CONDITIONS.map(([name]) => rule[name]), rule.garment]),
    ]);
  return (
    <div class="table">
      <Scroll label="Rules in order">
        <table class="rules">
          <thead>
            <tr>
              <th scope="col">Rule</th>
              {CONDITIONS.map(([name, title]) => (
                <th scope="col" key={name}>
                  {title}
                </th>
              ))}
              <th scope="col">Gets the chart</th>
              <th scope="col">
                <span class="unseen">Move or delete</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {rules.map((rule, at) => {
              const set = (change: Partial<typeof rule>) => onChange(replaced(rules, at, { ...rule, ...change }));
              const move = (to: number) => onChange([...without(at).slice(0, to), rule, ...without(at).slice(to)]);
              return (
                <tr key={at}>
                  <td>{at + 1}</td>
                  {CONDITIONS.map(([name, title]) => (
                    <td key={name}>
                      <Text
                        bare
                        label={`Rule ${at + 1}: ${title}`}
                        placeholder="Any"
                        maxLength={200}
                        value={rule[name] ?? ""}
                        onChange={(text) => set({ [name]: text })}
                      />
                    </td>
                  ))}
                  <td>
                    <Select
                      bare
                      required
                      label={`Rule ${at + 1}: Chart`}
                      blank="Choose a chart"
                      choices={charts}
                      value={rule.garment}
                      onChange={(id) => set({ garment: id ?? "" })}
                    />
                  </td>
                  <td>
                    <div class="row">
                      <Button
                        look="quiet"
                        icon="up"
                        label={`Move rule ${at + 1} up`}
                        isOff={at === 0}
                        onClick={() => move(at - 1)}
                      />
                      <Button
                        look="quiet"
                        icon="down"
                        label={`Move rule ${at + 1} down`}
                        isOff={at === rules.length - 1}
                        onClick={() => move(at + 1)}
                      />
                      <Button
                        look="quiet"
                        icon="close"
                        label={`Delete rule ${at + 1}`}
                        onClick={() => onChange(without(at))}
                      />
                    </div>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroll>
      <div class="row end table-foot">
        <Button look="quiet" icon="download" label="Download CSV of Rules" onClick={download}>
          Download CSV
        </Button>
      </div>
    </div>
  );
}
