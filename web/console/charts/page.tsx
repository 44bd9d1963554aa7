// The page of one chart, new or live.

import { useState } from "preact/hooks";
import { isRefusal } from "../../base/api.ts";
import { call, type LiveChart, nameOf, type Shop, useGet } from "../api.ts";
import { go, link, route } from "../route.ts";
import { confirmed, draftOf } from "../state.ts";
import { Button, DialogForm } from "../ui/controls.tsx";
import { Card, Dialog, Empty, Page, Problem, Skeleton } from "../ui/layout.tsx";
import { counted, moment } from "../words.ts";
import type { Draft } from "./draft.ts";
import { Editor } from "./editor.tsx";
import { Paste } from "./source.tsx";
import { Correction, Versions } from "./versions.tsx";

const BACK = ["charts", "charts"] as const;

export function ChartPage(shop: Shop) {
  const id = route().path.split("/")[1];
  return id ? <LivePage shop={shop} id={id} /> : <NewPage shop={shop} />;
}

function NewPage({ shop }: { shop: Shop }) {
  const [draft = {}, setDraft] = draftOf<Draft>("chart");
  return (
    <Page title="Add a chart" back={BACK}>
      {draft.source || draft.base ? (
        <Editor shop={shop} />
      ) : (
        <Card title="Your size chart" about="Use it as it is. You can correct it before shoppers see anything.">
          <Paste
            text={draft.pasted ?? ""}
            onText={(pasted) => setDraft(pasted ? { pasted } : null)}
            onSource={(source) => setDraft({ ...draft, source })}
          />
        </Card>
      )}
    </Page>
  );
}

function LivePage({ shop, id }: { shop: Shop; id: string }) {
  const loaded = useGet("/v1/garments/{garment}", { ids: [id] });
  const live = loaded.value as LiveChart | undefined;
  const [isDeleting, setDeleting] = useState(false);
  if (isRefusal(loaded.error, "unknown_garment") || isRefusal(loaded.error, "invalid_field"))
    return (
      <Page title={id} back={BACK}>
        <div class="card">
          <Empty icon="charts" title="There is no such chart. It may have been deleted." />
        </div>
      </Page>
    );
  const actions = live && (
    <>
      <a class="button" href={link("products", { garment: id })}>
        Its products
      </a>
      <Button onClick={() => setDeleting(true)}>Delete</Button>
    </>
  );
  return (
    <Page
      title={live ? nameOf(live) : id}
      about={live && `${id} · version ${live.version} · ${moment(live.created)}`}
      back={BACK}
      actions={actions}
    >
      <Problem error={loaded.error} retry={loaded.retry} />
      {live ? (
        <>
          <Editor shop={shop} live={live} isStale={loaded.isStale} />
          <Correction live={live} />
          <Versions live={live} />
          {isDeleting && <Delete live={live} onClose={() => setDeleting(false)} />}
        </>
      ) : (
        !loaded.error && <Skeleton />
      )}
    </Page>
  );
}

function Delete({ live, onClose }: { live: LiveChart; onClose(): void }) {
  const { id, version } = live;
  const name = nameOf(live);
  const uses = useGet("/v1/catalogue", { query: { limit: 0 } }).value?.garments[id];
  const undo = async () => {
    await call("post", "/v1/garments/{garment}/restore", { ids: [id], body: { version, pinned: live.pinned } });
    confirmed("charts", `${name} is back.`);
  };
  const remove = async () => {
    await call("delete", "/v1/garments/{garment}", { ids: [id], version });
    draftOf(`chart/${id}`)[1](null);
    go("charts");
    confirmed("charts", `Deleted ${name}.`, { action: { label: "Undo", run: undo } });
  };
  return uses ? (
    <Dialog title="This chart is in use" onClose={onClose}>
      <p>
        {counted(uses, "product uses", "products use")} it. Give them another chart, or remove them, and then delete it.
      </p>
      <div class="row end">
        <a class="button primary" href={link("products", { garment: id })}>
          Show its products
        </a>
      </div>
    </Dialog>
  ) : (
    <DialogForm title={`Delete ${name}?`} submit="Delete chart" look="danger" onSubmit={remove} onClose={onClose}>
      <p>A chart can be deleted only if no product or rule uses it.</p>
    </DialogForm>
  );
}
