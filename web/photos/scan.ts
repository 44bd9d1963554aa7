// Sending photos to be measured, one view at a time.

import { type Client, pause, type Schema } from "../base/api.ts";
import { randomId } from "../widget/shopper.ts";

export type Pose = "front" | "side";

// Change it with the wording of the phrase `consent`: a scan keeps the version that was agreed to.
const CONSENT_VERSION = "widget-1";
const LONGEST_SIDE = 1600; // pixels; the models look at far fewer

/**
 * Drawing it again also leaves its location and other metadata behind, so the file itself is never sent.
 * Null where the browser cannot open it, as with HEIC in all but Safari.
 */
export async function asSmallJpeg(source: Blob | HTMLVideoElement): Promise<Blob | null> {
  const picture = await createImageBitmap(source).catch(() => null);
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  if (!picture || !context) return null;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  Object.assign(canvas, { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) });
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

// fetch cannot report an upload's progress.
function upload({ url, fields }: Schema["Upload"], picture: Blob, progress: (share: number) => void) {
  const data = new FormData();
  for (const [name, value] of Object.entries({ ...fields, file: picture })) data.append(name, value);
  return new Promise<void>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => progress(loaded / total);
    request.onloadend = () => (request.status >= 200 && request.status < 300 ? resolve() : reject(new Error("upload")));
    request.open("POST", url);
    request.timeout = 120_000;
    request.send(data);
  });
}

/** It starts with the front alone, so that each view is measured and judged before she poses for the next. */
export class Scan {
  #requestId = randomId();
  #id?: string;
  /** What the views that are accepted so far have added. */
  gain?: Schema["PhotoGain"] | null;

  constructor(readonly call: Client) {}

  /** The next picture begins a new scan. What was measured stays until that one is accepted. */
  restart() {
    this.#requestId = randomId();
    this.#id = undefined;
  }

  /** Resolves once the picture is measured, or to why it was refused. */
  async send(bodyId: string, view: Pose, picture: Blob, tilt: number | undefined, progress: (share: number) => void) {
    const start = { request_id: this.#requestId, consent: { version: CONSENT_VERSION }, adult: true, side: false };
    let state = this.#id
      ? await this.call("post", "/v1/scans/{scan}/uploads", { id: this.#id, body: { view, tilt, retake: true } })
      : await this.call("post", "/v1/scans", { body: { ...start, tilt, body_id: bodyId } });
    this.#id = state.id;
    const form = state.uploads[view];
    if (!form) throw new Error("The scan is closed.");
    await upload(form, picture, progress);
    progress(1);
    do {
      await pause(0.5);
      state = await this.call("get", "/v1/scans/{scan}", { id: state.id });
    } while (state.status === "pending" || (state.status === "needs_retake" && state.views[view] === "waiting"));
    this.gain = state.result?.photos ?? this.gain;
    if (state.views[view] === "waiting" && !state.refusals.length) throw new Error("The picture never arrived.");
    return (
      state.refusals.find((refusal) => refusal.view === view) ?? state.refusals.find((one) => one.view === "front")
    );
  }
}
