// The products that have no chart, in groups that one rule can cover.

import { useState } from "preact/hooks";
import type { Schema } from "../../base/api.ts";
import { call, type Shop } from "../api.ts";
import { link } from "../route.ts";
import { draftOf, isWorking } from "../state.ts";
import { Button, DialogForm } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { counted } from "../words.ts";
import { ChartSelect } from "./changes.tsx";
import { applyRules, RULES, type Rules } from "./rules.tsx";

type Group = Schema["Unmapped"];

export function Groups({ shop, groups }: { shop: Shop; groups: Group[] }) {
  const [ruling, setRuling] = useState<Group>();
  const columns: Column<Group>[] = [
    {
      title: "Group",
      value: ({ group }) => `Products ${group}`,
      show: ({ group }) => <a href={link("products", { status: "unmapped", group })}>Products {group}</a>,
    },
    { title: "Products", value: ({ count }) => count, isNumber: true },
    { title: "For example", value: ({ examples }) => examples.join(", ") },
    {
      title: "Add a rule",
      isNumber: true,
      show: (one) =>
        ruleOf(one) && (
          <Button
            label={`Add a rule for products ${one.group}`}
            isOff={isWorking("products")}
            onClick={() => setRuling(one)}
          >
            Add a rule
          </Button>
        ),
    },
  ];
  return (
    <Card
      title="What has no chart"
      about="One rule gives a whole group its chart, now and in later imports. Remove what has no sizes, such as bags."
      actions={
        <Button isBusy={isWorking("products")} onClick={() => applyRules("products", "Checked the rules again.")}>
          Match to charts again
        </Button>
      }
    >
      <Table label="Groups with no chart" columns={columns} rows={groups} pageSize={8} />
      {ruling && <RuleDialog shop={shop} group={ruling} onClose={() => setRuling(undefined)} />}
    </Card>
  );
}

const ruleOf = ({ rule }: Group) => (rule && Object.keys(rule).length ? rule : null);

function RuleDialog({ shop, group, onClose }: { shop: Shop; group: Group; onClose(): void }) {
  const [garment, setGarment] = useState<string | null>(null);
  const save = async () => {
    const added = (held: Rules) => ({
      ...held,
      rules: [...(held.rules ?? []), { ...group.rule, garment: garment ?? "" }],
    });
    await call("put", "/v1/rules", { body: added(await call("get", "/v1/rules")) });
    // Otherwise, saving what she has begun on the rules' own page would drop this one.
    const [draft, setDraft] = draftOf<Rules>(RULES);
    if (draft) setDraft(added(draft));
    applyRules("products", "The rule is saved.");
  };
  return (
    <DialogForm title={`A rule for products ${group.group}`} submit="Save the rule" onSubmit={save} onClose={onClose}>
      <ChartSelect shop={shop} value={garment} onChange={setGarment} />
      <p class="soft">
        {counted(group.count, "product is", "products are")} waiting for it. It goes last among your rules.
      </p>
    </DialogForm>
  );
}
