// The two views: from the live camera with a self-timer, or from files. Each is judged before the next.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../base/answer.ts";
import type { Changes } from "../widget/shopper.ts";
import { Figure } from "../widget/views/figure.tsx";
import { Button, Problem, Sheet } from "../widget/views/parts.tsx";
import { askForTilt, type Facing, speak, useCamera, useTilt, useTimer } from "./camera.ts";
import { asSmallJpeg, type Pose, Scan } from "./scan.ts";
import { retakeAdvice, useWords, whatPhotosAdded } from "./words.ts";

// With HEIC left out of this list, Safari hands over a HEIC photo converted to the first type in it.
const PHOTO_TYPES = "image/jpeg,image/png,image/webp";
const SECONDS = { toStepBack: 10, toTurn: 7 };
const STEEP = 25; // degrees; a phone on the floor needs about this to see all of her from 2 m

interface Step {
  pose: Pose;
  advice?: string;
  code?: string; // of the refusal that the advice is for
  isTurning?: boolean;
}

export function Poses({ changes }: { changes: Changes }) {
  const words = useWords();
  const { say, shopper, slot, profile, go, isOpen } = words;
  const [scan] = useState(() => new Scan(shopper.call));
  const [{ pose, advice, code, isTurning }, setStep] = useState<Step>({ pose: "front" });
  const [sent, setSent] = useState(0);
  const [facing, setFacing] = useState<Facing | null>(null);
  const { isBusy, error, run } = useAction();
  const { stream, hasFailed, facesHer } = useCamera(isOpen ? facing : null);
  const tilt = useTilt(facesHer);
  const video = useRef<HTMLVideoElement>(null);
  const timer = useTimer(() => run(() => take(video.current as HTMLVideoElement, tilt)));

  const finish = (note: string) => go("home", `${note} ${whatPhotosAdded(words, scan.gain)}`);
  const take = async (source: File | HTMLVideoElement, tiltThen?: number) => {
    setSent(0);
    setStep({ pose });
    const picture = await asSmallJpeg(source);
    if (!picture) return setStep({ pose, advice: say(source instanceof File ? "photo_unopened" : "failed") });
    if (changes.sex && changes.sex !== profile.answers.sex) await shopper.answer(slot, changes);
    // The body is remembered before any photo leaves, so that "Forget me" can always reach it.
    await shopper.remember(slot);
    const refusal = await shopper.whileChanging(slot, () =>
      scan.send(shopper.profile(slot).id ?? "", pose, picture, tiltThen, setSent),
    );
    if (refusal) setStep({ pose: refusal.view, advice: retakeAdvice(words, refusal), code: refusal.code });
    else if (pose === "front") setStep({ pose: "side", isTurning: !(source instanceof File) });
    else {
      if (!(source instanceof File)) speak(say("done"), say.language);
      finish(say("photos_both"));
    }
  };

  useLayoutEffect(() => {
    if (video.current) video.current.srcObject = stream ?? null;
    if (!stream) timer.stop();
  }, [stream]);
  // Closing the dialog turns the camera off, and opening it again does not turn it on.
  useEffect(() => void (isOpen || setFacing(null)), [isOpen]);
  // She stays where she stands between the views, so she is told aloud what comes next.
  useEffect(() => {
    if (!stream || isBusy) return;
    if (advice || error) timer.buzz();
    else if (isTurning) timer.start(SECONDS.toTurn);
    if (advice || error || isTurning) speak(advice ?? say(error ? "failed" : "side_how"), say.language);
  }, [isBusy]);

  const picker = (kind: string, text: string, capture?: "environment") => (
    <label class={kind}>
      {text}
      <input
        type="file"
        accept={PHOTO_TYPES}
        capture={capture}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = "";
          timer.stop();
          if (file) run(() => take(file));
        }}
      />
    </label>
  );
  const openCamera = () => {
    askForTilt();
    setFacing("user");
  };
  const startAgain = () => {
    timer.stop();
    scan.restart();
    setStep({ pose: "front" });
  };
  const isLive = facing !== null && !hasFailed;
  const isCounting = timer.left !== undefined;
  const note = advice ?? (hasFailed && say("no_camera"));
  return (
    <Sheet title={say(isBusy ? (sent < 1 ? "sending" : "measuring") : pose)}>
      {note && !isBusy && (
        <p class="note" role="alert">
          {note}
        </p>
      )}
      {code === "contradicts_height_and_weight" && <Button act={() => go("edit")}>{say("edit")}</Button>}
      {code === "different_people" && <Button act={startAgain}>{say("start_again")}</Button>}
      <Problem error={error} />
      {isLive && (
        <div class="viewfinder">
          <video ref={video} class={facesHer ? "mirrored" : undefined} autoplay muted playsInline />
          <Figure pose={pose} />
          <b role="timer">{timer.left || ""}</b>
        </div>
      )}
      {isBusy ? (
        <progress value={sent} aria-labelledby="title" />
      ) : (
        <>
          {isLive ? (
            <Button
              kind="main"
              isBusy={!stream}
              act={() => stream && (isCounting ? timer.stop() : timer.start(SECONDS.toStepBack))}
            >
              {isCounting ? say("timer_stop") : say("timer_start", { seconds: SECONDS.toStepBack })}
            </Button>
          ) : (
            <Figure pose={pose} />
          )}
          {isLive && tilt !== undefined && (
            <p class={Math.abs(tilt) > STEEP ? "note" : "soft"}>
              {say(Math.abs(tilt) > STEEP ? "tilt_steep" : "tilt_fine", { degrees: Math.abs(tilt) })}
            </p>
          )}
          <p>{[isLive && say("camera_how"), say(`${pose}_how`)].filter(Boolean).join(" ")}</p>
          {hasFailed && picker("main", say("camera"), "environment")}
          {!facing && (
            <Button kind="main" act={openCamera}>
              {say("live_camera")}
            </Button>
          )}
          {picker("plain", say("library"))}
          <div class="links">
            {isLive && (
              <Button act={() => setFacing(facing === "user" ? "environment" : "user")}>{say("other_camera")}</Button>
            )}
            <Button
              act={() => (pose === "side" || scan.gain ? finish(say("photos_front")) : go("home", say("photos_none")))}
            >
              {say("skip")}
            </Button>
          </div>
        </>
      )}
    </Sheet>
  );
}
