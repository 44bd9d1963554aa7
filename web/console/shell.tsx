// The navigation, and the page that the address names.

import type { ComponentType } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../base/answer.ts";
import { allCharts, call, type Shop, useLoad } from "./api.ts";
import { ChartsPage } from "./charts/list.tsx";
import { ChartPage } from "./charts/page.tsx";
import { ChangesPage } from "./fit/changes.tsx";
import { FitPage } from "./fit/findings.tsx";
import { OrdersPage } from "./fit/uploads.tsx";
import { HomePage } from "./home.tsx";
import { ImportPage } from "./products/imports.tsx";
import { ProductsPage } from "./products/list.tsx";
import { RulesPage } from "./products/rules.tsx";
import { ResultsPage } from "./results/page.tsx";
import { link, route } from "./route.ts";
import { signOut } from "./session.ts";
import { SetupPage } from "./setup/button.tsx";
import { SettingsPage } from "./setup/settings.tsx";
import { ShopifyPage } from "./setup/shopify.tsx";
import { Brand, NewStore } from "./signin.tsx";
import { isWorking, notify, state } from "./state.ts";
import { Button, DialogForm } from "./ui/controls.tsx";
import { Icon } from "./ui/icons.tsx";
import { Badge, Callout, Lines, Problem, Skeleton } from "./ui/layout.tsx";

const SECTIONS = [
  ["home", "Home"],
  ["charts", "Charts"],
  ["products", "Products"],
  ["fit", "Fit"],
  ["results", "Results"],
  ["setup", "Set-up"],
] as const;

const PAGES = new Map<string, ComponentType<Shop>>([
  ["charts", ChartsPage],
  ["products", ProductsPage],
  ["products/rules", RulesPage],
  ["products/import", ImportPage],
  ["fit", FitPage],
  ["fit/changes", ChangesPage],
  ["fit/orders", OrdersPage],
  ["results", ResultsPage],
  ["setup", SetupPage],
  ["setup/shopify", ShopifyPage],
  ["setup/settings", SettingsPage],
]);

const sectionOf = (path: string) => path.replace(/\/.*/, "").replace(/^chart$/, "charts");

async function loadShop(): Promise<Shop> {
  const [store, charts] = await Promise.all([call("get", "/v1/store"), allCharts()]);
  state.isSimulated = store.simulated;
  return { store, charts };
}

export function Shell() {
  const { path } = route();
  const shop = useLoad("shop", loadShop);
  const [dialog, setDialog] = useState<"store" | "leave">();
  const Shown = PAGES.get(path) ?? (sectionOf(path) === "charts" ? ChartPage : HomePage);
  const unsaved = new Set([...state.drafts.keys()].map(sectionOf));
  const leave = () => {
    state.drafts.clear();
    signOut();
  };
  useLayoutEffect(() => {
    scrollTo(0, 0);
    return () => void (isWorking(path) || state.notices.delete(path));
  }, [path]);
  return (
    <div class="shell">
      <header class="side">
        <Brand />
        <p class="store">
          <span class="avatar" aria-hidden="true">
            {shop.value?.store.id[0]}
          </span>
          <span class="grow">
            <span class="hint">Store</span> <b>{shop.value?.store.id ?? "…"}</b>
          </span>
        </p>
        <nav aria-label="Console">
          {SECTIONS.map(([name, label]) => (
            <a key={name} href={link(name)} aria-current={name === sectionOf(path) ? "page" : undefined}>
              <Icon name={name} />
              {label}
              {unsaved.has(name) && <Badge tone="warn">Unsaved</Badge>}
            </a>
          ))}
        </nav>
        <div class="side-foot">
          {state.local && (
            <Button look="quiet" onClick={() => setDialog("store")}>
              Start an empty store
            </Button>
          )}
          <Button look="quiet" onClick={() => (state.drafts.size ? setDialog("leave") : leave())}>
            Sign out
          </Button>
        </div>
      </header>
      <main>
        {shop.value?.store.simulated && (
          <p class="simulated">
            <b>Demo store.</b> Its shoppers, orders and results are simulated.
          </p>
        )}
        <div class="page stack">
          <Banner key={`notice ${path}`} path={path} />
          <Problem error={shop.error} retry={shop.retry} />
          {shop.value ? <Shown key={path} {...shop.value} /> : !shop.error && <Skeleton />}
        </div>
      </main>
      {dialog === "store" && <NewStore onClose={() => setDialog(undefined)} />}
      {dialog === "leave" && (
        <DialogForm
          title="Sign out?"
          submit="Discard and sign out"
          look="danger"
          onSubmit={leave}
          onClose={() => setDialog(undefined)}
        >
          <p>You have changes that are not saved. They will be lost.</p>
        </DialogForm>
      )}
    </div>
  );
}

/** What was last done on this page. It stays until she dismisses it or leaves. */
function Banner({ path }: { path: string }) {
  const notice = state.notices.get(path);
  const [box, action] = [useRef<HTMLDivElement>(null), useAction()];
  useLayoutEffect(() => {
    // The button that she pressed has often gone, and Undo should be one Tab away.
    const isTyping = document.activeElement?.matches("input:not([type=checkbox], [type=file]), textarea");
    if (notice && notice.tone !== "busy" && !isTyping) box.current?.focus({ preventScroll: true });
  }, [notice]);
  const buttons = notice && notice.tone !== "busy" && (
    <>
      {notice.action && (
        <Button isBusy={action.isBusy} onClick={() => action.run(() => notice.action?.run())}>
          {notice.action.label}
        </Button>
      )}
      <Button look="quiet" icon="close" label="Dismiss" onClick={() => notify(path, null)} />
    </>
  );
  return (
    <div id="notice" class={notice?.tone} role="status" ref={box} tabIndex={-1}>
      {notice && (
        <Callout tone={notice.tone === "busy" ? "info" : notice.tone} action={buttons}>
          <p class="strong">{notice.text}</p>
          <Lines lines={notice.details ?? []} />
          <Problem error={action.error} />
        </Callout>
      )}
    </div>
  );
}
