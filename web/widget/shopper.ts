// What the shopper has told us. It lives in this page alone until she agrees to be remembered.

import { type Client, isRefusal, type Schema } from "../base/api.ts";
import type { Units } from "./quantities.ts";

export type Answers = Schema["ShopperAnswers"];
export type Field = Exclude<keyof Answers, "owns">;
export type Fit = NonNullable<Schema["RecommendationRequest"]["fit"]>;
/** A null takes an answer back. */
export type Changes = Partial<Record<Field, string | number | null>> & Pick<Answers, "owns">;

/** Answers that must not mix are kept apart: each person's, and a usual size of shoes from one of clothes. */
export type Slot = "body" | "feet" | "child" | "other body" | "other feet" | "other child";
// Only her own are ever saved, under these names in storage.
const SAVED_AS = { body: "bodyId", feet: "feetId" } as const;
type SavedSlot = keyof typeof SAVED_AS;
const SAVED_SLOTS = Object.keys(SAVED_AS) as SavedSlot[];
export const canBeSaved = (slot: Slot): slot is SavedSlot => slot in SAVED_AS;

export interface Profile {
  answers: Answers;
  /** Unless it is ready, the answers may not be the current ones. */
  status: "ready" | "waiting" | "failed";
  id?: string;
  revision?: number;
  hasPhotos?: boolean;
}

interface State {
  id: string;
  fit: Fit;
  othersFit: Fit;
  units?: Units;
  isForOther: boolean;
  profiles: Partial<Record<Slot, Profile>>;
}

type Stored = Partial<Pick<State, "id" | "fit" | "units">> & { bodyId?: string; feetId?: string; change?: string };

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");

export const withChanges = (answers: Answers, changes: Changes): Answers =>
  Object.fromEntries(Object.entries({ ...answers, ...changes }).filter(([, value]) => value != null));

const BLANK: Profile = { answers: {}, status: "ready" };
const stranger = (): State => ({
  id: randomId(),
  fit: "regular",
  othersFit: "regular",
  isForOther: false,
  profiles: {},
});
const profileOf = ({ id, answers, revision, from_photos }: Schema["BodyRecord"]): Profile => ({
  id: id ?? undefined,
  answers,
  revision,
  hasPhotos: from_photos,
  status: "ready",
});

/** A page's widgets share one for each store. Its state is replaced, never changed in place. */
export class Shopper {
  state = stranger();
  listeners = new Set<() => void>();
  #stored: Stored = {};
  #latest: Partial<Record<Slot, symbol>> = {};

  constructor(
    readonly call: Client,
    readonly storageKey: string,
  ) {
    this.#sync();
    // Another tab may change or forget her, also while this page waits in the back-forward cache.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.#sync());
  }

  profile(slot: Slot) {
    return this.state.profiles[slot] ?? BLANK;
  }

  get isRemembered() {
    return SAVED_SLOTS.some((slot) => this.profile(slot).id);
  }

  #set(changes: Partial<State>) {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }

  #put(slot: Slot, profile: Profile) {
    this.#set({ profiles: { ...this.state.profiles, [slot]: profile } });
  }

  #reset() {
    this.#latest = {};
    this.#set(stranger());
  }

  #sync() {
    const before = this.#stored;
    try {
      this.#stored = JSON.parse(localStorage.getItem(this.storageKey) ?? "{}") ?? {};
    } catch {} // a browser may forbid storage, and she is then remembered for this page only
    if (JSON.stringify(before) === JSON.stringify(this.#stored)) return;
    const { id = this.state.id, fit = this.state.fit, units = this.state.units, change } = this.#stored;
    if (!SAVED_SLOTS.some((slot) => this.#stored[SAVED_AS[slot]])) return this.#reset();
    this.#set({ id, fit, units });
    for (const slot of SAVED_SLOTS) {
      const bodyId = this.#stored[SAVED_AS[slot]];
      const isAnother = bodyId !== this.profile(slot).id;
      if (isAnother) this.#put(slot, { ...BLANK, id: bodyId });
      if (isAnother || change !== before.change) this.reload(slot);
    }
  }

  /** A new `change` makes other tabs read the saved answers again. */
  #store(change = this.#stored.change) {
    const { id, fit, units } = this.state;
    const ids = Object.fromEntries(SAVED_SLOTS.map((slot) => [SAVED_AS[slot], this.profile(slot).id]));
    this.#stored = this.isRemembered ? { ...ids, fit, id, units, change } : {};
    try {
      if (this.isRemembered) localStorage.setItem(this.storageKey, JSON.stringify(this.#stored));
      else localStorage.removeItem(this.storageKey);
    } catch {}
  }

  /** Marks a profile as waiting. The function that it returns says whether nothing has happened to it since. */
  #begin(slot: Slot) {
    const turn = Symbol();
    this.#latest[slot] = turn;
    this.#put(slot, { ...this.profile(slot), status: "waiting" });
    return () => this.#latest[slot] === turn;
  }

  async reload(slot: Slot) {
    const { id } = this.profile(slot);
    if (!id) return;
    const isLatest = this.#begin(slot);
    try {
      const record = await this.call("get", "/v1/bodies/{body}", { id });
      if (isLatest()) this.#put(slot, profileOf(record));
    } catch (error) {
      if (!isLatest()) return;
      const isGone = isRefusal(error, "unknown_body");
      this.#put(slot, isGone ? BLANK : { ...BLANK, id, status: "failed" });
      if (isGone) this.#store();
    }
  }

  prefer(preferences: Partial<Pick<State, "fit" | "othersFit" | "units">>) {
    this.#sync();
    this.#set(preferences);
    this.#store();
  }

  /** The other person always starts with no answers. */
  shopFor(isForOther: boolean) {
    const own = Object.entries(this.state.profiles).filter(([slot]) => !slot.startsWith("other"));
    this.#set({ isForOther, othersFit: "regular", profiles: Object.fromEntries(own) });
  }

  /** Only the changes are sent, so a tab that is behind cannot undo another's. `check` may refuse the answers. */
  async answer(slot: Slot, changes: Changes, check?: (answers: Answers) => Promise<unknown>) {
    const before = this.profile(slot);
    const answers = withChanges(before.answers, changes);
    const isLatest = this.#begin(slot);
    try {
      await check?.(answers);
      if (before.id && before.id === this.profile(slot).id) await this.#save(slot, before.id, changes, isLatest);
      else if (isLatest()) this.#put(slot, { ...before, answers });
    } catch (error) {
      if (isLatest()) this.#put(slot, before);
      // A request that timed out may still have been carried out.
      this.#changedOnServer(slot);
      throw error;
    }
  }

  async #save(slot: Slot, id: string, changes: Changes, isLatest: () => boolean) {
    const forget = Object.keys(changes).filter((field) => changes[field as Field] == null);
    const body = { body: withChanges({}, changes), forget } as Schema["BodyChange"];
    const record = await this.call("patch", "/v1/bodies/{body}", { id, body });
    if (!isLatest()) return this.#changedOnServer(slot);
    this.#put(slot, profileOf(record));
    this.#store(randomId());
  }

  #changedOnServer(slot: Slot) {
    this.#sync();
    if (this.profile(slot).id) this.#store(randomId());
    return this.reload(slot);
  }

  /** For work that changes a saved body on the server, as measuring a photo does. */
  async whileChanging<Result>(slot: Slot, work: () => Promise<Result>) {
    this.#begin(slot);
    try {
      return await work();
    } finally {
      await this.#changedOnServer(slot);
    }
  }

  async remember(slot: Slot) {
    const { answers } = this.profile(slot);
    this.#sync();
    if (this.profile(slot).id) return;
    const { id } = this.state;
    const record = await this.call("post", "/v1/bodies", { body: { body: answers } });
    this.#sync();
    // If she was forgotten, saved by another tab or changed an answer meanwhile, nothing may be left behind.
    if (id !== this.state.id || answers !== this.profile(slot).answers) {
      await this.call("delete", "/v1/bodies/{body}", { id: record.id ?? "" });
      return;
    }
    this.#put(slot, profileOf(record));
    this.#store();
  }

  async forget() {
    this.#sync();
    for (const slot of SAVED_SLOTS) {
      const { id } = this.profile(slot);
      if (id) await this.call("delete", "/v1/bodies/{body}", { id });
    }
    this.#reset();
    this.#store();
  }
}
