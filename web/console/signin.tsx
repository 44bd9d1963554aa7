// Signing in, and under `easefit serve` starting a store of her own.

import { useState } from "preact/hooks";
import { useAction } from "../base/answer.ts";
import { Refused, type Schema, send } from "../base/api.ts";
import { Mistake } from "./errors.ts";
import { slug } from "./files.ts";
import { go } from "./route.ts";
import { signIn } from "./session.ts";
import { state } from "./state.ts";
import { Button, Copyable, DialogForm, Form, Text } from "./ui/controls.tsx";
import { Icon } from "./ui/icons.tsx";
import { Callout, Page, Problem } from "./ui/layout.tsx";

export const Brand = () => (
  <p class="brand">
    <Icon name="charts" /> easefit
  </p>
);

export function SignIn() {
  const [key, setKey] = useState("");
  const [isStarting, setStarting] = useState(false);
  const action = useAction();
  const demoKey = state.local?.demoKey;
  const enter = async () => {
    // A header cannot hold what a word processor may have added.
    if (!/^[!-~]+$/.test(key.trim())) throw new Refused({ status: 401, code: "unauthorized" });
    await send("/v1/store", key.trim(), "GET");
    signIn(key.trim());
  };
  return (
    <main class="sign-in stack">
      <Brand />
      <div class="card">
        <Page title="Sign in">
          {state.signedOutBecause && !action.error && <Callout tone="warn">{state.signedOutBecause}</Callout>}
          <Form onSubmit={() => action.run(enter)}>
            <Text
              label="Secret key"
              type="password"
              required
              placeholder="sk_…"
              hint={`Ask the person who set easefit up. ${state.local ? "This browser keeps it until you sign out." : "This tab keeps it until it is closed."}`}
              value={key}
              onChange={setKey}
            />
            <Problem error={action.error} />
            <Button look="primary" isBusy={action.isBusy}>
              Sign in
            </Button>
          </Form>
        </Page>
      </div>
      {state.local && (
        <div class="row centre">
          {demoKey && <Button onClick={() => signIn(demoKey)}>Open the demo store</Button>}
          <Button onClick={() => setStarting(true)}>Start an empty store</Button>
        </div>
      )}
      {isStarting && <NewStore onClose={() => setStarting(false)} />}
    </main>
  );
}

export function NewStore({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const [key, setKey] = useState("");
  const create = async () => {
    const id = slug(name).slice(0, 40);
    if (!id) throw new Mistake("Use some letters from A to Z, or digits, in the name.");
    const made = (await send("/demo-stores", "", "POST", { id }).catch((error) => {
      throw error.status === 422 ? new Mistake(`There is already a store called ${id}.`) : error;
    })) as Schema["Keys"];
    setKey(made.secret_key ?? "");
    return false;
  };
  const open = () => {
    signIn(key);
    go("home");
  };
  return (
    <DialogForm
      title={key ? "Your store is ready" : "Start an empty store"}
      submit={key ? "Open my store" : "Create store"}
      onSubmit={key ? open : create}
      onClose={key ? open : onClose}
    >
      {key ? (
        <>
          <p>This key is your password, and it is shown only once. Keep it somewhere safe.</p>
          <Copyable label="Your secret key" text={key} rows={2} />
        </>
      ) : (
        <Text
          label="Store name"
          required
          hint="It is kept on this computer, beside the demo store."
          value={name}
          onChange={setName}
        />
      )}
      {state.drafts.size > 0 && <Callout tone="warn">Your unsaved changes in this store will be lost.</Callout>}
    </DialogForm>
  );
}
