// Signing in and out.

import { state, update } from "./state.ts";

const NAME = "easefit:key";

/** On her own computer every tab opens the same store. Anywhere else, the key goes when the tab closes. */
const storage = () => (state.local ? localStorage : sessionStorage);

export async function resume() {
  if (["127.0.0.1", "localhost"].includes(location.hostname)) {
    const reply = await fetch("/demo-keys.json").catch(() => null);
    if (reply?.ok) state.local = { demoKey: (await reply.json()).secret_key };
  }
  state.key = storage().getItem(NAME) ?? state.local?.demoKey ?? "";
}

export function signIn(key: string) {
  const storeOf = (one: string) => one.split("_")[1];
  if (storeOf(key) !== storeOf(lastKey || state.key)) state.drafts.clear();
  state.notices.clear();
  if (key === state.local?.demoKey) storage().removeItem(NAME);
  else storage().setItem(NAME, key);
  lastKey = "";
  update({ key, signedOutBecause: "" });
}

// Unsaved work waits for her to sign in to the same store with its new key.
let lastKey = "";

export function signOut(because = "") {
  lastKey = state.key;
  storage().setItem(NAME, "");
  update({ key: "", signedOutBecause: because });
}
