// What outlives a page: who is signed in, unsaved work, and what the merchant was last told.

export interface Notice {
  tone: "good" | "bad" | "busy";
  text: string;
  details?: string[];
  action?: { label: string; run(): Promise<unknown> };
}

export const state = {
  key: "",
  /** Why the sign-in page is showing, if she did not ask for it. */
  signedOutBecause: "",
  /** Set only under `easefit serve`. Its key is null if the demo store has gone. */
  local: null as { demoKey: string | null } | null,
  /** Whether the store's history is made up, as the demo's is. */
  isSimulated: false,
  /** These are by the page's path, such as `chart/womens-tops`. */
  drafts: new Map<string, unknown>(),
  notices: new Map<string, Notice>(),
  jobs: new Map<string, Promise<void>>(),
  /** Each write raises it, and whatever is on screen is then read again. */
  revision: 0,
};

let redraw = () => {};

export function onUpdate(callback: () => void) {
  redraw = callback;
}

export function update(change: Partial<typeof state> = {}) {
  Object.assign(state, change);
  redraw();
}

export const refresh = () => update({ revision: state.revision + 1 });

export function notify(path: string, notice: Notice | null) {
  if (notice) state.notices.set(path, notice);
  else state.notices.delete(path);
  update();
}

/** Confirms a write on the page that it was made from, or that it leads to. */
export function confirmed(path: string, text: string, more: Partial<Notice> = {}) {
  notify(path, { tone: "good", text, ...more });
  refresh();
}

export const isWorking = (path: string) => state.jobs.has(path);

/** A page's unsaved work. It stays until it is saved or discarded, wherever she goes meanwhile. */
export function draftOf<Draft>(path: string) {
  const set = (draft: Draft | null) => {
    if (draft) state.drafts.set(path, draft);
    else state.drafts.delete(path);
    if (draft && !isWorking(path)) state.notices.delete(path);
    update();
  };
  const draft = state.drafts.get(path) as Draft | undefined;
  // What she typed while the request was on its way is still unsaved.
  const markSaved = () => state.drafts.get(path) === draft && set(null);
  return [draft, set, markSaved] as const;
}
