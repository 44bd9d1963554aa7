// Putting the button in her shop.

import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { call, type Shop, useLoad } from "../api.ts";
import { confirmed, draftOf } from "../state.ts";
import { Area, Button, Copyable, Form, SaveBar } from "../ui/controls.tsx";
import { Await, Callout, Card, Page, Problem } from "../ui/layout.tsx";

export const TABS = [
  ["setup", "The button"],
  ["setup/shopify", "Shopify orders"],
  ["setup/settings", "Settings"],
] as const;

export const SAVED = "Saved. It takes effect within a minute.";

export function SetupPage({ store }: Shop) {
  const [isShopify, setShopify] = useState(true);
  const lines = `<script src="${location.origin}/web/easefit.js" async></script>
<easefit-size key="${store.publishable_key}" product="PRODUCT_ID"></easefit-size>`;
  return (
    <Page title="Set-up" tabs={TABS}>
      <Addresses origins={store.settings.origins ?? []} />
      <Card
        title="2. Add the button to your product page"
        about={isShopify ? "For a Shopify theme." : "For any shop other than Shopify."}
        actions={
          <Button onClick={() => setShopify(!isShopify)}>
            {isShopify ? "My shop is not on Shopify" : "My shop is on Shopify"}
          </Button>
        }
      >
        {isShopify ? (
          <ShopifySnippet store={store} />
        ) : (
          <>
            <p>
              Paste these lines beside the size picker, or pass them to your developer. Replace PRODUCT_ID with each
              product’s id, as it is under Products.
            </p>
            <Copyable label="The two lines" text={lines} rows={3} />
          </>
        )}
      </Card>
    </Page>
  );
}

/** She may paste any page of her shop, or leave out the https://. */
function originOf(typed: string) {
  const address = typed.includes("://") ? typed : `https://${typed}`;
  return address.match(/^[^/]*\/\/[^/?#]*/)?.[0] ?? address;
}

function Addresses({ origins }: { origins: string[] }) {
  const [draft, setDraft, markSaved] = draftOf<{ text: string }>("setup");
  const action = useAction();
  const save = async () => {
    const typed = (draft?.text ?? origins.join(" ")).split(/[\s,]+/).filter(Boolean);
    await call("patch", "/v1/store/settings", { body: { origins: [...new Set(typed.map(originOf))] } });
    markSaved();
    confirmed("setup", SAVED);
  };
  return (
    <Card title="1. Enter your shop’s address" about="The button works only on the addresses that you list here.">
      {!origins.length && !draft && (
        <Callout tone="warn">There is no address yet, so the button will not appear in your shop.</Callout>
      )}
      <Form onSubmit={() => action.run(save)}>
        <Area
          label="Shop addresses"
          hint="One on each line. With and without www count as two, and so does your myshopify.com address."
          rows={3}
          placeholder="https://www.my-shop.com"
          value={draft?.text ?? origins.join("\n")}
          onChange={(text) => setDraft({ text })}
        />
        {draft && (
          <SaveBar submit="Save" isBusy={action.isBusy} onDiscard={() => setDraft(null)}>
            <Problem error={action.error} />
          </SaveBar>
        )}
      </Form>
    </Card>
  );
}

function ShopifySnippet({ store }: Pick<Shop, "store">) {
  const template = useLoad("../shopify/easefit.liquid", async (url) => {
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  });
  const filled = (text: string) =>
    text
      .replaceAll("API_URL", location.origin)
      .replaceAll("PUBLISHABLE_KEY", store.publishable_key)
      .replaceAll("CUSTOMER_SECRET", store.customer_secret);
  return (
    <>
      <ol>
        <li>
          In Shopify, open <b>Online Store</b>, customise your theme, and go to a product page.
        </li>
        <li>
          Add a <b>Custom Liquid</b> block below the variant picker.
        </li>
        <li>Paste this snippet into it, and save.</li>
      </ol>
      <Await loaded={template}>{(text) => <Copyable label="The Shopify snippet" text={filled(text)} rows={7} />}</Await>
      <p class="hint">
        The snippet holds a secret that lets a returning customer get her size from her past orders. Shoppers never see
        it.
      </p>
    </>
  );
}
