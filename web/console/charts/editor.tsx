// Correcting a chart, trying it and publishing it.

import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { isRefusal, Refused } from "../../base/api.ts";
import { type Chart, call, type LiveChart, type Shop, useTypedLoad } from "../api.ts";
import { explainFault, Mistake, plainly } from "../errors.ts";
import { slug } from "../files.ts";
import { applyRules } from "../products/rules.tsx";
import { go, route } from "../route.ts";
import { confirmed, draftOf, refresh } from "../state.ts";
import { Button, Form, SaveBar } from "../ui/controls.tsx";
import { Await, Callout, Card, Dialog, Lines, Problem } from "../ui/layout.tsx";
import { Details } from "./details.tsx";
import { chartOf, type Draft, preview, readingRequest, type Source, withDetails } from "./draft.ts";
import { FiguresEditor, FiguresTable } from "./figures.tsx";
import { gridOf } from "./grid.ts";
import { Reading, Silences } from "./reading.tsx";
import { listedId, Paste, Picker, renamed } from "./source.tsx";
import { Coverage, Trial } from "./trial.tsx";

function attempt(make: () => Chart | undefined): { chart?: Chart; mistake?: unknown } {
  try {
    return { chart: make() };
  } catch (mistake) {
    return { mistake };
  }
}

export function Editor({ shop, live, isStale }: { shop: Shop; live?: LiveChart; isStale?: boolean }) {
  const path = live ? `chart/${live.id}` : "chart";
  const [unsaved, setDraft] = draftOf<Draft>(path);
  // What a write answered stands in for the live chart until that has been read again.
  const [written, setWritten] = useState<LiveChart>();
  const start = isStale && written && written.version > (live?.version ?? 0) ? written : live;
  const draft = unsaved ?? { base: start?.garment, version: start?.version };
  const change = (part: Partial<Draft>) => setDraft({ ...draft, ...part });
  const { source } = draft;

  const reading = useTypedLoad(readingRequest(draft, live?.id), preview);
  const found = ((source && reading.value?.charts) || []).map((one) => renamed(one, source?.names?.[one.number]));
  const picked = found.length > 1 ? found.find(({ number }) => String(number) === source?.pick) : found[0];
  const title = picked?.title || (live ? undefined : source?.file?.replace(/\.\w+$/, ""));
  const named = (read?: Chart | null) =>
    read && { ...read, name: (picked && source?.names?.[picked.number]) ?? (read.name || title?.slice(0, 200)) };
  const read = named(reading.value?.garment);
  const { chart, mistake } = attempt(() => chartOf(draft, read));
  const checked = useTypedLoad(chart ? { garment: { ...chart, name: "" }, replaces: live?.id } : null, preview);
  const described = withDetails((source ? read : draft.base) ?? { sizes: [] }, draft.details);
  const isNamed = draft.details?.name !== undefined || found.length < 2 || !picked;
  const id = live?.id ?? draft.id ?? (isNamed ? slug(described.name ?? "") : listedId(picked, found, source?.file));

  const publishing = useAction();
  // A later version that only corrected or paused the chart is no conflict: publishing keeps both.
  const isSameChart = live && JSON.stringify(live.garment) === JSON.stringify(draft.base);
  const replacing = Math.max(draft.version ?? 0, isSameChart ? live.version : 0);
  const publish = async (version = replacing) => {
    // The source is read afresh, so that what is published is what is on screen, however slow the preview is.
    const request = readingRequest(draft, live?.id);
    const fresh = request && (await preview(request));
    if (fresh?.fault) throw new Mistake(explainFault(fresh.fault));
    const body = chartOf(draft, named(fresh?.garment));
    const made = await call("put", "/v1/garments/{garment}", { ids: [id], body, version }).catch((error) => {
      if (!isRefusal(error, "version_changed")) throw error;
      refresh();
      throw live ? error : new Mistake(`There is already a chart with the id ${id}. Choose another id.`);
    });
    const [latest] = draftOf<Draft>(path);
    const hasTypedOn = live && latest && latest !== unsaved;
    const name = made.garment?.name || id;
    setWritten(made as LiveChart);
    if (!live && source && picked && found.length > 1)
      setDraft({ source: { ...source, pick: null, names: { ...source.names, [picked.number]: name } } });
    else setDraft(hasTypedOn ? { ...latest, version: made.version } : null);
    const next = live || found.length > 1 ? path : `chart/${id}`;
    const text =
      made.version === version
        ? "Nothing had changed, so there is no new version."
        : `Published ${name}. Shoppers get it within a minute.`;
    confirmed(next, text, { details: hasTypedOn ? ["What you typed since then is not published yet."] : [] });
    if (!live) applyRules(next, `Published ${name}.`);
    if (next !== path && route().path === path) go(next);
  };

  const setSource = (part: Partial<Source>) => source && change({ source: { ...source, ...part } });
  const startAgain = () => change({ source: undefined });
  if (source && found.length > 1 && !source.pick)
    return (
      <>
        <Problem error={reading.error} retry={reading.retry} />
        <Picker
          shop={shop}
          charts={found}
          file={source.file}
          isForOne={Boolean(live)}
          isStale={reading.isStale}
          onPick={(pick) => setSource({ pick })}
          onName={(number, name) => setSource({ names: { ...source.names, [number]: name } })}
        />
        <Card
          title="Where the page does not say"
          actions={<Button onClick={live ? startAgain : () => setDraft(null)}>Close this file</Button>}
        >
          <Silences source={source} onChange={setSource} />
        </Card>
      </>
    );
  const isOutdated = isRefusal(publishing.error, "version_changed") && live && live.version !== replacing;
  return (
    <>
      <Form onlyByButton onSubmit={() => unsaved && publishing.run(publish)}>
        {source ? (
          <>
            <Card
              title={picked?.title || "Your size chart"}
              about="Correct any cell here."
              actions={
                found.length > 1 ? (
                  <Button
                    onClick={() =>
                      change({ source: { ...source, pick: null }, details: live && draft.details, id: undefined })
                    }
                  >
                    All {found.length} charts
                  </Button>
                ) : (
                  <Button onClick={startAgain}>{live ? "Keep the old figures" : "Start again"}</Button>
                )
              }
            >
              <Reading source={source} reading={reading} picked={picked} onChange={setSource} />
            </Card>
            {read && (
              <Card
                title="How easefit reads it"
                about="In centimetres, and all the way round."
                actions={
                  <Button
                    isOff={reading.isStale}
                    onClick={() => change({ source: undefined, base: read, grid: undefined, id })}
                  >
                    Edit these figures
                  </Button>
                }
              >
                <Await loaded={{ ...reading, error: undefined }}>
                  {({ notes = [] }) => (
                    <>
                      {notes.length > 0 && (
                        <Callout tone="info">
                          <Lines lines={notes.map(plainly)} />
                        </Callout>
                      )}
                      <FiguresTable chart={read} />
                    </>
                  )}
                </Await>
              </Card>
            )}
          </>
        ) : (
          draft.base && (
            <Card
              title="Figures"
              about="In centimetres, and all the way round. Type 86, 82-90, up to 94, 110+ or 34 in."
              actions={live && <Button onClick={() => change({ pasted: "" })}>Replace from a file</Button>}
            >
              <FiguresEditor
                grid={draft.grid ?? gridOf(draft.base)}
                error={checked.error}
                onChange={(grid) => change({ grid })}
              />
              <Problem error={mistake ?? (isAboutFigures(checked.error) && checked.error)} />
            </Card>
          )
        )}
        <Details chart={described} draft={draft} newId={live ? undefined : id} onChange={change} />
        {(read || !source) && (
          <div class="columns">
            <Trial chart={chart ?? described} isOff={!chart || isAboutFigures(checked.error)} replaces={live?.id} />
            <Card title="Whom it serves" about="Simulated from surveys of people in the US. Your customers may differ.">
              {chart && !isAboutFigures(checked.error) ? (
                <Await loaded={checked}>
                  {({ coverage }) =>
                    coverage ? (
                      <Coverage chart={chart} coverage={coverage} />
                    ) : (
                      <p class="soft">The surveys do not cover this kind of chart.</p>
                    )
                  }
                </Await>
              ) : (
                <p class="soft">This shows once the figures are in order.</p>
              )}
            </Card>
          </div>
        )}
        {unsaved && (
          <SaveBar
            text={live ? "Unpublished changes" : "Not published yet"}
            submit="Publish"
            isBusy={publishing.isBusy}
            onDiscard={() => setDraft(null)}
          >
            {isOutdated ? (
              <Callout
                tone="bad"
                action={
                  <Button onClick={() => publishing.run(() => publish(live.version))}>Publish mine anyway</Button>
                }
              >
                This chart has changed since you began, and is now at version {live.version}. Its history is below.
              </Callout>
            ) : (
              <Problem error={publishing.error} />
            )}
          </SaveBar>
        )}
      </Form>
      {live && draft.pasted !== undefined && (
        <Dialog
          wide
          title="Replace the figures"
          onClose={() => setDraft(draft.grid || draft.details || draft.source ? { ...draft, pasted: undefined } : null)}
        >
          <Paste
            text={draft.pasted}
            onText={(pasted) => change({ pasted })}
            onSource={(given) => change({ source: given, pasted: undefined })}
          />
        </Dialog>
      )}
    </>
  );
}

const isAboutFigures = (error: unknown) => error instanceof Refused && error.status === 422;
