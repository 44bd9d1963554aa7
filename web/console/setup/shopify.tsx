// Connecting Shopify's webhooks.

import { useAction } from "../../base/answer.ts";
import { call, type Shop } from "../api.ts";
import { confirmed, draftOf } from "../state.ts";
import { Copyable, Form, SaveBar, Text } from "../ui/controls.tsx";
import { Badge, Callout, Card, Page, Problem } from "../ui/layout.tsx";
import { SAVED, TABS } from "./button.tsx";

const PATH = "setup/shopify";
type Draft = { domain?: string; secret?: string; app_secret?: string };

export function ShopifyPage({ store }: Shop) {
  const { domain = null, secrets = [] } = store.connections.shopify ?? {};
  const [draft, setDraft, markSaved] = draftOf<Draft>(PATH);
  const action = useAction();
  const save = async () => {
    const typed = Object.entries(draft ?? {}).map(([name, value]) => [name, value.trim()]);
    await call("put", "/v1/store/shopify", { body: Object.fromEntries(typed.filter(([, value]) => value)) });
    markSaved();
    confirmed(PATH, SAVED);
  };
  const secret = (name: "secret" | "app_secret", label: string, hint: string) => (
    <Text
      label={label}
      type="password"
      minLength={16}
      hint={secrets.includes(name) ? "One is saved. Leave this empty to keep it." : hint}
      value={draft?.[name] ?? ""}
      onChange={(value) => setDraft({ ...draft, [name]: value })}
    />
  );
  const isConnected = domain && secrets.length > 0;
  return (
    <Page title="Set-up" tabs={TABS}>
      <Card
        title="1. Have Shopify send its news here"
        about="New products, orders and returns then arrive by themselves, with no files to upload."
      >
        <p>
          In Shopify, open <b>Settings</b>, <b>Notifications</b>, <b>Webhooks</b>, and add this address for products,
          orders and refunds, in JSON format. Returns and privacy requests need an app, which your developer can set up.
        </p>
        <Copyable label="Webhook address" text={`${location.origin}/v1/webhooks/shopify?store=${store.id}`} />
      </Card>
      <Card
        title="2. Tell easefit which shop is yours"
        actions={<Badge tone={isConnected ? "good" : "plain"}>{isConnected ? "Details saved" : "Not set up"}</Badge>}
      >
        {secrets.length > 0 && !domain && (
          <Callout tone="warn">
            Add your shop’s domain. Until then, its webhooks cannot be told from other shops’.
          </Callout>
        )}
        <Form onSubmit={() => action.run(save)}>
          <div class="fields">
            <Text
              label="Shop domain"
              required
              placeholder="my-shop.myshopify.com"
              value={draft?.domain ?? domain ?? ""}
              onChange={(value) => setDraft({ ...draft, domain: value })}
            />
            {secret("secret", "Webhook signing secret", "Shopify shows it below your webhooks.")}
            {secret("app_secret", "App’s client secret", "Only if you use an app.")}
          </div>
          {draft && (
            <SaveBar submit="Save" isBusy={action.isBusy} onDiscard={() => setDraft(null)}>
              <Problem error={action.error} />
            </SaveBar>
          )}
        </Form>
      </Card>
    </Page>
  );
}
